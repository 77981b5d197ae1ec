/* The misbehaviour that PUT /faults asks for. It is forgotten at a restart. */
#pragma once

#include "common/http/server.h"

typedef enum Provider {
    PROVIDER_PAYMENT,
    PROVIDER_CARRIER,
    PROVIDER_MAIL,
    PROVIDER_COUNT,
} Provider;

typedef enum Fate {
    FATE_NORMAL,
    /* These two do no work. */
    FATE_ERROR,
    FATE_RATE_LIMITED,
    /* Does the work and drops the connection. */
    FATE_LOST_REPLY,
} Fate;

/* Waits out the provider's delay, then draws what becomes of one call. */
Fate faults_await_fate(Provider provider);

/* Also lets the delayed calls go on. */
void faults_clear(void);

Handler set_faults;
Handler show_faults;
