#include "common/http/attempts.h"

#include <glib.h>

#include "common/base/secret.h"

enum {
    /* Enough for an owner who mistypes while a stranger has used up the account's attempts. */
    TRIES_ON_EACH_NETWORK = 3,
    /* Past this many times its limit, the stranger has too many networks to spare any. */
    TIMES_UNTIL_CLOSED = 100,
};

const char *culprit_key(Culprit culprit, const char *account, const char *network)
{
    if (culprit == CULPRIT_NETWORK && text_is_empty(network))
        return NULL;
    return digest_of(
        bytes_of(text_format("%d\n%s\n%s", (int)culprit, culprit == CULPRIT_NETWORK ? "" : account,
                             culprit == CULPRIT_ACCOUNT ? "" : text_or(network, ""))));
}

static int64_t culprit_limit(Culprit culprit, const AttemptLimits *limits)
{
    if (culprit == CULPRIT_ACCOUNT_ON_NETWORK)
        return MIN(TRIES_ON_EACH_NETWORK, limits->per_account);
    return culprit == CULPRIT_ACCOUNT ? limits->per_account : limits->per_network;
}

const Problem *attempts_check(const AttemptLimits *limits, const Failures failures[CULPRITS])
{
    int64_t barred_ms[CULPRITS];
    for (Culprit culprit = 0; culprit < CULPRITS; culprit++) {
        bool is_used_up = failures[culprit].count >= culprit_limit(culprit, limits);
        barred_ms[culprit] = is_used_up ? failures[culprit].lapse_in_ms : 0;
    }
    int64_t as_account = MIN(barred_ms[CULPRIT_ACCOUNT], barred_ms[CULPRIT_ACCOUNT_ON_NETWORK]);
    if (failures[CULPRIT_ACCOUNT].count / TIMES_UNTIL_CLOSED >= limits->per_account)
        as_account = barred_ms[CULPRIT_ACCOUNT];
    int64_t wait_ms = MAX(as_account, barred_ms[CULPRIT_NETWORK]);
    return wait_ms > 0 ? too_many_attempts(wait_ms) : NULL;
}

const Problem *too_many_attempts(int64_t retry_after_ms)
{
    Problem *problem = problem_new(429, "too_many_attempts", "Too many attempts. Try again later.");
    problem->retry_after_ms = retry_after_ms;
    return problem;
}
