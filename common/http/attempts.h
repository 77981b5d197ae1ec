/*
 * The rule that limits failed sign-ins and declined cards. Each service keeps its own counts.
 *
 * An account past its limit is closed only to the networks that have had a few of its failures
 * themselves, so a stranger who knows an e-mail address cannot lock its owner out. Only
 * at a hundred times its limit is it closed to all.
 */
#pragma once

#include "common/base/problem.h"

typedef struct AttemptLimits {
    int64_t per_account;
    int64_t per_network;
    int64_t window_ms;
} AttemptLimits;

/* What a failure is counted against. */
typedef enum Culprit {
    CULPRIT_ACCOUNT,
    CULPRIT_ACCOUNT_ON_NETWORK,
    CULPRIT_NETWORK,
    CULPRITS,
} Culprit;

typedef struct Failures {
    int64_t count;
    int64_t lapse_in_ms;
} Failures;

/* A digest to count under. `network` is request_network's; if it is "", that culprit is NULL. */
const char *culprit_key(Culprit culprit, const char *account, const char *network);

/* Whether there may be one more attempt after these failures. */
const Problem *attempts_check(const AttemptLimits *limits, const Failures failures[CULPRITS]);

/* 429 `too_many_attempts`. */
const Problem *too_many_attempts(int64_t retry_after_ms);
