/*
 * A circuit breaker. After a run of failures it refuses calls at once, and then lets one probe
 * through at a time until one succeeds. Start with {.name = "payment"}.
 */
#pragma once

#include "common/base/clock.h"
#include "common/base/problem.h"

typedef struct Breaker {
    const char *name;
    /* private */
    int failures;
    Deadline next_probe;
} Breaker;

/* A 503 while it is open. Follow every NULL with breaker_record. */
const Problem *breaker_admit(Breaker *breaker);

/* A refusal, such as a decline or a 429, shows a healthy peer. */
void breaker_record(Breaker *breaker, bool healthy);
