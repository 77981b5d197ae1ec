/* Keeps a rehearsal away from the real world, and makes the sandbox resemble it. */
#pragma once

#include <jansson.h>

#include "common/base/problem.h"

/* Names a provider or mail server that is not the sandbox, now or from the next start. */
const Problem *providers_require_sandbox(void);

/* The shop's own webhooks would pass the orders on, to a warehouse perhaps. */
const Problem *webhooks_require_none(void);

typedef struct Imitation {
    int payment_delay_ms;
    int carrier_delay_ms;
    int mail_delay_ms;
    /* Calls a second. 0 is no limit. */
    int payment_limit;
    int carrier_limit;
    /* The sandbox's faults as they were. NULL while they are untouched. */
    json_t *former_faults;
} Imitation;

const Problem *imitation_begin(Imitation *imitation, double orders_a_second);
const Problem *imitation_end(Imitation *imitation);
