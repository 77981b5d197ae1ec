/*
 * A circuit breaker. After five failures in a row it refuses calls at once, and lets a probe
 * through every half second until one succeeds. Start with {.name = "payment"}.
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

/* A 503 `breaker_open` while it is open. Follow every NULL with breaker_record. */
const Problem *breaker_admit(Breaker *breaker);

/* True while breaker_admit would refuse. It uses up no probe. */
bool breaker_is_open(const Breaker *breaker);

/* A refusal, such as a decline or a 429, shows a healthy peer. */
void breaker_record(Breaker *breaker, bool healthy);
