#include "tools/pazar/rehearse/review.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const char *whole(int64_t count)
{
    return text_format("%" PRId64, count);
}

static const char *tenths(double value)
{
    return text_format("%.1f", value);
}

static const char *latency(const Tally *tally, double share)
{
    return tenths(milliseconds_at(tally, share));
}

const char *review_headline(const Review *review)
{
    if (!review->wall)
        return "No verdict: the rehearsal was interrupted.";
    const char *climb = review->held_rate > review->wall->rate
                            ? text_format(" Nothing broke up to %.0f.", review->held_rate)
                            : "";
    return text_format("%s at %.0f requests a second.%s", review->verdict.is_go ? "GO" : "NO-GO",
                       review->wall->rate, climb);
}

Table table_of_signals(const Review *review)
{
    Table table = {0};
    if (review->wall)
        TABLE_ROW(&table, "SIGNAL", "MEASURED", "MUST BE", "VERDICT");
    for (size_t i = 0; i < review->verdict.n_signals; i++) {
        const Signal *signal = &review->verdict.signals[i];
        TABLE_ROW(&table, signal->title, text_format("%.1f%s", signal->value, signal->unit),
                  text_format("at %s %.1f%s", signal->is_floor ? "least" : "most", signal->limit,
                              signal->unit),
                  signal->is_met ? "go" : "no-go");
    }
    return table;
}

Table table_of_stages(const Review *review)
{
    Table table = {0};
    TABLE_ROW(&table, "STAGE", "RATE", "REQUESTS", "FAILED", "P50 MS", "P95 MS", "P99 MS", "HITS %",
              "SQL/S", "LAG S");
    for (size_t i = 0; i < review->n_stages; i++) {
        const Stage *stage = review->stages[i];
        TABLE_ROW(&table, stage->name, whole(llround(stage->rate)), whole(stage->all.requests),
                  whole(failures_of(&stage->all)), latency(&stage->all, 0.50),
                  latency(&stage->all, 0.95), latency(&stage->all, 0.99),
                  tenths(vitals_hit_percent(&stage->vitals)),
                  tenths(vitals_rate(&stage->vitals, COUNTER_STATEMENTS)),
                  tenths(stage->vitals.peaks[GAUGE_CONSUMER_LAG].value));
    }
    return table;
}

Table table_of_breakages(const Review *review)
{
    Table table = {0};
    for (size_t i = 0; i < review->n_stages; i++) {
        const Stage *stage = review->stages[i];
        for (size_t j = 0; j < stage->n_breakages; j++) {
            if (table.n_rows == 0)
                TABLE_ROW(&table, "STAGE", "WHAT BROKE", "HOW");
            TABLE_ROW(&table, stage->name, stage->breakages[j].kind, stage->breakages[j].detail);
        }
    }
    return table;
}

Table table_of_routes(const Stage *stage)
{
    Table table = {0};
    TABLE_ROW(&table, "ROUTE", "REQUESTS", "FAILED", "P50 MS", "P95 MS", "P99 MS");
    for (Errand errand = 0; errand < ERRAND_COUNT; errand++) {
        const Tally *tally = &stage->errands[errand].tally;
        if (tally->requests > 0)
            TABLE_ROW(&table, errand_names[errand], whole(tally->requests),
                      whole(failures_of(tally)), latency(tally, 0.50), latency(tally, 0.95),
                      latency(tally, 0.99));
    }
    return table;
}

void review_print(const Review *review)
{
    Table tables[] = {table_of_stages(review),
                      review->wall ? table_of_routes(review->wall) : (Table){0},
                      table_of_breakages(review), table_of_signals(review)};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (tables[i].n_rows > 0) {
            print_table(&tables[i]);
            putchar('\n');
        }
    }
    for (size_t i = 0; i < review->notes.n_items; i++)
        print_line("%s", review->notes.items[i]);
    print_line("Report: %s", review->report);
    print_line("%s", review_headline(review));
}

static double rounded(double value)
{
    return round(value * 100) / 100;
}

static json_t *tally_json(const Tally *tally)
{
    return json_pack(
        "{s:I, s:I, s:f, s:f, s:f}", "requests", (json_int_t)tally->requests, "failed",
        (json_int_t)failures_of(tally), "p50_ms", rounded(milliseconds_at(tally, 0.50)), "p95_ms",
        rounded(milliseconds_at(tally, 0.95)), "p99_ms", rounded(milliseconds_at(tally, 0.99)));
}

static json_t *stage_json(const Stage *stage)
{
    json_t *routes = json_object();
    for (Errand errand = 0; errand < ERRAND_COUNT; errand++)
        if (stage->errands[errand].tally.requests > 0)
            json_object_set(routes, errand_names[errand],
                            tally_json(&stage->errands[errand].tally));

    json_t *broke = json_array();
    for (size_t i = 0; i < stage->n_breakages; i++)
        json_array_append(broke, json_pack("{s:s, s:s}", "kind", stage->breakages[i].kind, "detail",
                                           stage->breakages[i].detail));

    const Vitals *vitals = &stage->vitals;
    json_t *described = json_pack("{s:s, s:f, s:f}", "name", stage->name, "rate",
                                  rounded(stage->rate), "seconds", rounded(stage->all.seconds));
    json_object_update(described, tally_json(&stage->all));
    json_object_update(
        described, json_pack("{s:I, s:f, s:f, s:f, s:f, s:f, s:o, s:o, s:o}", "unsent",
                             (json_int_t)stage->all.unsent, "generator_cpu_seconds",
                             rounded(stage->all.cpu_seconds), "statements_a_second",
                             rounded(vitals_rate(vitals, COUNTER_STATEMENTS)), "cache_hit_percent",
                             rounded(vitals_hit_percent(vitals)), "consumer_lag_seconds",
                             rounded(vitals->peaks[GAUGE_CONSUMER_LAG].value), "outbox_age_seconds",
                             rounded(vitals->peaks[GAUGE_OUTBOX_AGE].value), "all_but_checkout",
                             tally_json(&stage->reads), "routes", routes, "broke", broke));
    return described;
}

static json_t *texts_json(const Texts *texts)
{
    json_t *array = json_array();
    for (size_t i = 0; i < texts->n_items; i++)
        json_array_append(array, json_string(texts->items[i]));
    return array;
}

json_t *review_json(const Review *review)
{
    json_t *signals = json_object();
    for (size_t i = 0; i < review->verdict.n_signals; i++) {
        const Signal *signal = &review->verdict.signals[i];
        json_object_set(signals, signal->name,
                        json_pack("{s:f, s:f, s:b}", "value", rounded(signal->value), "limit",
                                  rounded(signal->limit), "go", signal->is_met));
    }
    json_t *stages = json_array();
    for (size_t i = 0; i < review->n_stages; i++)
        json_array_append(stages, stage_json(review->stages[i]));

    return json_pack("{s:b, s:o, s:f, s:o, s:o, s:o, s:s}", "go", review->verdict.is_go, "signals",
                     signals, "held_rate", rounded(review->held_rate), "stages", stages, "skus",
                     texts_json(&review->skus), "notes", texts_json(&review->notes), "report",
                     (char *)scope_own(g_utf8_make_valid(review->report, -1), g_free));
}
