/* Spaces out one replica's calls to a provider. Start with {.per_second = n}; 0 is no limit. */
#pragma once

#include "common/base/problem.h"
#include "common/runtime/task.h"

typedef struct RateLimit {
    int64_t per_second;
    /* private */
    double tokens;
    double refilled_at;
    Waiters line;
    bool line_has_first;
} RateLimit;

typedef enum Urgency {
    /* A buyer is waiting. These go first. */
    URGENCY_BUYER,
    URGENCY_BACKGROUND,
} Urgency;

/*
 * Waits for a turn. Gives a 429 if none comes by the scope's deadline. Background work has that
 * deadline moved by the time that it spends behind other background work.
 */
const Problem *rate_limit_take(RateLimit *limit, Urgency urgency);
