/* On-call's brake. It is read in the checkout's own transaction, so it needs no event. */
#pragma once

#include "common/http/server.h"
#include "services/order/order.h"

/* Never NULL. */
const Pauses *pauses_read(Change *change);

const Problem *pauses_check_checkout(const Pauses *paused);
const Problem *pauses_check_skus(const Pauses *paused, const Quote *quote);

typedef struct PauseSwitch {
    const char *sku; /* empty for the whole checkout */
    bool paused;
    Pauses *result;
} PauseSwitch;

const Problem *switch_pause(Change *change, void *pause_switch);

const Problem *pause_checkout(Request *request);
const Problem *resume_checkout(Request *request);
const Problem *get_pauses(Request *request);
