#include "tools/pazar/rehearse/verdict.h"

#include <inttypes.h>

static const double statement_allowance = 1.2;
static const double least_hit_percent = 97;
static const double busiest_generator = 0.9;
static const double longest_store_queue = 200;

#define BREAK(stage, kind, ...)                                                                    \
    APPEND(stage, breakages, ((Breakage){kind, text_format(__VA_ARGS__)}))

static void judge_errors(Stage *stage, const Limits *limits)
{
    for (Errand errand = 0; errand < ERRAND_COUNT; errand++) {
        const ErrandTally *own = &stage->errands[errand];
        int64_t failures = failures_of(&own->tally);
        if (100 * (double)failures > limits->error_percent * (double)own->tally.requests)
            BREAK(stage, "errors", "%s: %" PRId64 " of %" PRId64 " failed. The first: %s",
                  errand_names[errand], failures, own->tally.requests,
                  (char *)scope_own(g_utf8_make_valid(own->first_failure, -1), g_free));
    }
    if (stage->all.unsent > 0)
        BREAK(stage, "unsent", "%" PRId64 " requests were due, and were never sent.",
              stage->all.unsent);
}

static Errand slowest_errand(const Stage *stage)
{
    Errand slowest = 0;
    for (Errand errand = 1; errand < ERRAND_CHECKOUT; errand++)
        if (milliseconds_at(&stage->errands[errand].tally, 0.95) >
            milliseconds_at(&stage->errands[slowest].tally, 0.95))
            slowest = errand;
    return slowest;
}

/* A request that leaves late while a connection is free was held up by the generator alone. */
static void judge_latency(Stage *stage, const Limits *limits)
{
    double p95 = milliseconds_at(&stage->all, 0.95);
    if (p95 <= limits->p95_ms)
        return;

    double lateness = milliseconds_at(&stage->lateness, 0.95);
    double busy = stage->all.cpu_seconds / stage->all.seconds;
    if (busy > busiest_generator || (!stage->ran_out_of_connections && lateness > p95 / 2))
        BREAK(stage, "generator",
              "The generator itself fell %.1f ms behind, with %.0f%% of a core. The shop may take "
              "more.",
              lateness, 100 * busy);

    Errand slowest = slowest_errand(stage);
    BREAK(stage, "latency", "p95 is %.1f ms, above %g. Checkout apart, %s is slowest: %.1f ms.%s",
          p95, limits->p95_ms, errand_names[slowest],
          milliseconds_at(&stage->errands[slowest].tally, 0.95),
          stage->ran_out_of_connections ? " Requests queued for --connections." : "");
}

static void judge_vitals(Stage *stage, const Limits *limits)
{
    const Peak *peaks = stage->vitals.peaks;
    if (peaks[GAUGE_SILENT].value > 0)
        BREAK(stage, "service", "%s did not answer for its metrics.", peaks[GAUGE_SILENT].owner);
    if (peaks[GAUGE_DATABASE_DOWN].value > 0)
        BREAK(stage, "database", "%s lost PostgreSQL.", peaks[GAUGE_DATABASE_DOWN].owner);
    if (peaks[GAUGE_STORE_QUEUE].value > longest_store_queue)
        BREAK(stage, "database", "%.0f callers waited for %s's next commit.",
              peaks[GAUGE_STORE_QUEUE].value, peaks[GAUGE_STORE_QUEUE].owner);
    if (peaks[GAUGE_OUTBOX_AGE].value > limits->lag_seconds)
        BREAK(stage, "outbox_age", "An event waited %.1f s in %s's outbox.",
              peaks[GAUGE_OUTBOX_AGE].value, peaks[GAUGE_OUTBOX_AGE].owner);
    if (peaks[GAUGE_CONSUMER_LAG].value > limits->lag_seconds)
        BREAK(stage, "consumer_lag", "The consumer group %s fell %.1f s behind.",
              peaks[GAUGE_CONSUMER_LAG].owner, peaks[GAUGE_CONSUMER_LAG].value);
}

void stage_judge(Stage *stage, const Limits *limits)
{
    judge_vitals(stage, limits);
    judge_errors(stage, limits);
    judge_latency(stage, limits);
}

static void add_signal(Verdict *verdict, Signal signal)
{
    signal.is_met = signal.is_floor ? signal.value >= signal.limit : signal.value <= signal.limit;
    verdict->is_go = verdict->is_go && signal.is_met;
    APPEND(verdict, signals, signal);
}

/* A shop that refuses everybody at once would pass all three signals, so nothing may break. */
Verdict verdict_on(const Stage *normal, const Stage *crowd, const Stage *wall, const Limits *limits)
{
    Verdict verdict = {.is_go = crowd->n_breakages == 0 && wall->n_breakages == 0};
    add_signal(&verdict, (Signal){"statements", "Statements not caused by orders", "/s",
                                  .value = vitals_rate(&crowd->vitals, COUNTER_STATEMENTS),
                                  .limit = statement_allowance *
                                           vitals_rate(&normal->vitals, COUNTER_STATEMENTS)});
    add_signal(&verdict,
               (Signal){"cache_hits", "Cache hits", "%", .value = vitals_hit_percent(&wall->vitals),
                        .limit = least_hit_percent, .is_floor = true});
    add_signal(&verdict, (Signal){"p95", "p95", " ms", .value = milliseconds_at(&wall->all, 0.95),
                                  .limit = limits->p95_ms});
    return verdict;
}
