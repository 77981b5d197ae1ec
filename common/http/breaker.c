#include "common/http/breaker.h"

#include "common/observe/log.h"
#include "common/observe/metrics.h"

enum {
    FAILURES_TO_OPEN = 5,
    PROBE_INTERVAL_MS = 500,
};

static Metric open_gauge = {
    .name = "pazar_breaker_open",
    .help = "1 while calls to the peer are refused without being tried.",
    .labels = {"peer"},
};

static bool has_tripped(const Breaker *breaker)
{
    return breaker->failures == FAILURES_TO_OPEN;
}

bool breaker_is_open(const Breaker *breaker)
{
    return has_tripped(breaker) && deadline_left(breaker->next_probe) > 0;
}

const Problem *breaker_admit(Breaker *breaker)
{
    if (!has_tripped(breaker))
        return NULL;

    int64_t wait = deadline_left(breaker->next_probe);
    if (wait == 0) {
        breaker->next_probe = deadline_in(PROBE_INTERVAL_MS);
        return NULL;
    }
    Problem *problem = problem_new(
        503, "breaker_open", "Calls to %s keep failing, so this one was not tried.", breaker->name);
    problem->retry_after_ms = wait;
    return problem;
}

void breaker_record(Breaker *breaker, bool healthy)
{
    bool had_tripped = has_tripped(breaker);
    if (healthy)
        breaker->failures = 0;
    else if (!had_tripped)
        breaker->failures++;

    if (has_tripped(breaker) && !had_tripped) {
        breaker->next_probe = deadline_in(PROBE_INTERVAL_MS);
        log_warning("The breaker for %s opened.", breaker->name);
    } else if (had_tripped && healthy) {
        log_info("The breaker for %s closed.", breaker->name);
    }
    metric_set(&open_gauge, LABELS(breaker->name), has_tripped(breaker));
}
