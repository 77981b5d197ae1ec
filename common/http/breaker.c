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

static bool is_open(const Breaker *breaker)
{
    return breaker->failures == FAILURES_TO_OPEN;
}

const Problem *breaker_admit(Breaker *breaker)
{
    if (!is_open(breaker))
        return NULL;

    int64_t wait = deadline_left(breaker->next_probe);
    if (wait == 0) {
        breaker->next_probe = deadline_in(PROBE_INTERVAL_MS);
        return NULL;
    }
    Problem *problem =
        problem_unavailable("Calls to %s keep failing, so this one was not tried.", breaker->name);
    problem->retry_after_ms = wait;
    return problem;
}

void breaker_record(Breaker *breaker, bool healthy)
{
    bool was_open = is_open(breaker);
    if (healthy)
        breaker->failures = 0;
    else if (!was_open)
        breaker->failures++;

    if (is_open(breaker) && !was_open) {
        breaker->next_probe = deadline_in(PROBE_INTERVAL_MS);
        log_warning("The breaker for %s opened.", breaker->name);
    } else if (was_open && healthy) {
        log_info("The breaker for %s closed.", breaker->name);
    }
    metric_set(&open_gauge, LABELS(breaker->name), is_open(breaker));
}
