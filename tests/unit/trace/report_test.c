#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "services/trace/dossier.h"
#include "services/trace/payload.h"
#include "services/trace/readings.h"

static void add_event(Dossier *dossier, const char *id, const char *cause, Time time)
{
    StoredEvent *event = stored_event_new();
    event->topic = "order.events";
    event->key = "o1";
    event->event_id = id;
    event->event_type = "OrderFailed";
    event->causation_id = cause;
    event->occurred_at = time;
    event->offset = 7;
    APPEND(dossier, entries, ((Entry){.event = event}));
}

static const char *outline(const TraceReport *report)
{
    const char *text = "";
    for (size_t i = 0; i < report->n_events; i++)
        text = text_format("%s%s%d ", text, report->events[i]->event_id, report->events[i]->depth);
    return text;
}

static void effects_follow_their_causes_even_with_skewed_clocks(void **state)
{
    (void)state;
    Dossier dossier = {0};
    add_event(&dossier, "mail", "placed", 30);
    add_event(&dossier, "label", "captured", 5);
    add_event(&dossier, "orphan", "pruned", 15);
    add_event(&dossier, "captured", "placed", 20);
    add_event(&dossier, "placed", "", 10);
    add_event(&dossier, "hen", "egg", 1);
    add_event(&dossier, "egg", "hen", 2);
    assert_string_equal(outline(dossier_report(&dossier, false)),
                        "placed0 captured1 label2 mail1 orphan0 hen0 egg1 ");
}

/* One event at offset 7, which stock subscribes to. */
static Dossier *read_up_to(int64_t next, const Unfinished *unfinished)
{
    static const Reading reading = {"stock", "order.events", false};
    Interest *interest = interest_new();
    interest->group = reading.group;
    interest->topic = reading.topic;
    interest->keeps_ids = true;
    ServiceProfile *profile = service_profile_new();
    APPEND(profile, interests, interest);

    Dossier *dossier = NEW(Dossier);
    add_event(dossier, "e1", "", 1);
    APPEND(dossier, witnesses, ((Witness){"stock", profile, unfinished}));
    PUSH(dossier->positions.items, dossier->positions.count, ((Position){&reading, 0, next, 9}));
    dossier->own_lag = consumer_lag_new();
    return dossier;
}

static HandlingState state_in(Dossier *dossier)
{
    return dossier_report(dossier, false)->events[0]->consumers[0]->state;
}

static void offsets_speak_for_a_silent_service(void **state)
{
    (void)state;
    assert_int_equal(state_in(read_up_to(8, NULL)), HANDLING_STATE_HANDLED);
    assert_string_equal(dossier_report(read_up_to(7, NULL), false)->summary,
                        "This chain waits for stock, but stock does not answer.");

    Dossier *without_kafka = read_up_to(8, NULL);
    without_kafka->own_lag = NULL;
    assert_int_equal(state_in(without_kafka), HANDLING_STATE_UNKNOWN);
}

static void a_service_knows_better_than_its_offsets(void **state)
{
    (void)state;
    Unfinished *handled = unfinished_new(), *held = unfinished_new();
    APPEND(handled, handled_event_ids, "e1");
    APPEND(held, held_event_ids, "e1");
    assert_int_equal(state_in(read_up_to(7, handled)), HANDLING_STATE_HANDLED);
    assert_int_equal(state_in(read_up_to(8, held)), HANDLING_STATE_HELD);
}

static void a_timer_is_not_work_in_flight_but_a_failing_job_is(void **state)
{
    (void)state;
    PendingJob *job = pending_job_new();
    job->service = "stock";
    job->kind = "count";
    job->key = "o1";
    job->run_at = time_now() + 1 * HOURS;
    Unfinished *unfinished = unfinished_new();
    APPEND(unfinished, jobs, job);
    assert_true(dossier_report(read_up_to(8, unfinished), false)->settled);

    job->failures = 3;
    const TraceReport *report = dossier_report(read_up_to(8, unfinished), false);
    assert_false(report->settled);
    assert_string_equal(report->summary,
                        "This chain waits for stock, but its job count has failed 3 times.");
}

static void its_own_lag_is_a_warning(void **state)
{
    (void)state;
    Dossier *dossier = read_up_to(8, unfinished_new());
    dossier->own_lag->events = 40;
    const TraceReport *report = dossier_report(dossier, false);
    assert_false(report->settled);
    assert_int_equal(report->n_warnings, 1);
}

static const char *cause_of(const char *service, const char *error)
{
    DeadLetter *letter = dead_letter_new();
    letter->service = service;
    letter->error = error;
    return letter_view(letter)->cause;
}

static void letters_that_differ_only_in_ids_have_one_cause(void **state)
{
    (void)state;
    const char *cause = cause_of("stock", "Order 01a2-ffff holds 3 of pi_x9.");
    assert_string_equal(cause, cause_of("stock", "Order abcd-77e2 holds 12 of pi_4k."));
    assert_string_not_equal(cause, cause_of("stock", "Order abcd-77e2 lacks 12 of pi_4k."));
    assert_string_not_equal(cause, cause_of("order", "Order 01a2-ffff holds 3 of pi_x9."));
}

static void counters_sum_the_buyers_routes(void **state)
{
    (void)state;
    const Counters *counters =
        counters_in("# HELP pazar_sql_statements_total 9\n"
                    "pazar_sql_statements_total 12\n"
                    "pazar_cache_requests_total{cache=\"a\",result=\"hit\"} 5\n"
                    "pazar_cache_requests_total{cache=\"a\",result=\"redis_hit\"} 2\n"
                    "pazar_cache_requests_total{cache=\"a\",result=\"miss\"} 1\n"
                    "pazar_http_request_seconds_bucket{route=\"/v1/a\",le=\"0.5\"} 3\n"
                    "pazar_http_request_seconds_bucket{route=\"/v1/a\",le=\"+Inf\"} 4\n"
                    "pazar_http_request_seconds_bucket{route=\"/admin/v1/a\",le=\"0.5\"} 100\n"
                    "pazar_http_request_seconds_bucket{route=\"/v1/b\",le=\"0.5\"} 10\n"
                    "pazar_http_request_seconds_bucket{route=\"/v1/b\",le=\"+Inf\"} 11");
    assert_int_equal(counters->sql_statements, 12);
    assert_int_equal(counters->cache_hits, 7);
    assert_int_equal(counters->cache_misses, 1);
    assert_int_equal(counters->n_latency, 2);
    assert_int_equal(counters->latency[0]->requests, 13);
    assert_int_equal(counters->latency[1]->requests, 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(effects_follow_their_causes_even_with_skewed_clocks),
        cmocka_unit_test(offsets_speak_for_a_silent_service),
        cmocka_unit_test(a_service_knows_better_than_its_offsets),
        cmocka_unit_test(a_timer_is_not_work_in_flight_but_a_failing_job_is),
        cmocka_unit_test(its_own_lag_is_a_warning),
        cmocka_unit_test(letters_that_differ_only_in_ids_have_one_cause),
        cmocka_unit_test(counters_sum_the_buyers_routes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
