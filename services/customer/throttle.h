/* Counts attempts by e-mail address, across replicas, whether or not it has an account. */
#pragma once

#include "common/base/problem.h"

typedef struct Throttle {
    const char *name;
    int64_t limit;
    /* From the first attempt. */
    int64_t window_ms;
} Throttle;

/* Past the limit it gives 429 `too_many_attempts`, with the time that is left. */
const Problem *throttle_count(const Throttle *throttle, const char *email);
const Problem *throttle_clear(const Throttle *throttle, const char *email);

/* Stands for the address in keys, which on-call can read. */
const char *email_digest(const char *email);
