/*
 * A token bucket. A buyer may borrow from the future and sleep until the debt is paid. Background
 * work takes only tokens that are there, so it never stands in front of a buyer.
 */
#include "common/http/rate_limit.h"

#include <math.h>

/* A provider counts calls by the second, so a whole second's burst could double the rate. */
static const double BURST_SECONDS = 0.1;

static void refill(RateLimit *limit)
{
    double now = stopwatch();
    double rate = (double)limit->per_second;
    limit->tokens =
        fmin(limit->tokens + (now - limit->refilled_at) * rate, fmax(1, rate * BURST_SECONDS));
    limit->refilled_at = now;
}

static int64_t wait_for_token_ms(RateLimit *limit)
{
    refill(limit);
    return (int64_t)ceil(fmax(0, 1 - limit->tokens) * SECONDS / (double)limit->per_second);
}

static bool take_for_buyer(RateLimit *limit, Deadline deadline)
{
    int64_t wait = wait_for_token_ms(limit);
    if (wait > deadline_left(deadline))
        return false;

    limit->tokens--;
    if (wait > 0)
        task_sleep(wait);
    return true;
}

static bool take_spare_token(RateLimit *limit, Deadline deadline)
{
    for (int64_t wait; (wait = wait_for_token_ms(limit)) > 0; task_sleep(wait)) {
        if (wait > deadline_left(deadline))
            return false;
    }
    limit->tokens--;
    return true;
}

/*
 * The line stops the scope's clock. Otherwise, in a long line, every job would run out of time
 * between its first call and its second, and use up the turns on beginning again.
 */
static void wait_in_line(RateLimit *limit)
{
    Scope *scope = scope_current();
    int64_t time_left = deadline_left(scope->deadline);
    task_wait(&limit->line, NO_DEADLINE);
    if (scope->deadline != NO_DEADLINE)
        scope->deadline = deadline_in(time_left);
}

/* Only the first in line watches the bucket, and then hands its place to the next. */
static bool take_for_background(RateLimit *limit)
{
    if (limit->line_has_first)
        wait_in_line(limit);

    limit->line_has_first = true;
    bool taken = take_spare_token(limit, scope_current()->deadline);
    limit->line_has_first = limit->line.first != NULL;
    wake_one(&limit->line);
    return taken;
}

const Problem *rate_limit_take(RateLimit *limit, Urgency urgency)
{
    if (limit->per_second == 0)
        return NULL;

    bool taken = urgency == URGENCY_BUYER ? take_for_buyer(limit, scope_current()->deadline)
                                          : take_for_background(limit);
    if (taken)
        return NULL;
    return problem_new(429, "rate_limited", "The provider's rate limit left no turn in time.");
}
