#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <jansson.h>
#include <string.h>

#include "common/base/scope.h"
#include "common/observe/span.h"

#define TRACE_ID "4bf92f3577b34da6a3ce929d0e0e4736"
#define SAMPLED "00-" TRACE_ID "-00f067aa0ba902b7-01"
#define UNSAMPLED "00-" TRACE_ID "-00f067aa0ba902b7-00"

static Trace trace_of(const char *traceparent)
{
    return trace_from(NULL, NULL, NULL, traceparent);
}

static json_t *take_json(void)
{
    return json_loads(text_format("[%s]", spans_take().json), 0, NULL);
}

static const char *member(const json_t *spans, size_t index, const char *name)
{
    return json_string_value(json_object_get(json_array_get(spans, index), name));
}

static void until_it_is_enabled_a_traceparent_passes_unchanged(void **)
{
    Trace trace = trace_of(SAMPLED);
    assert_false(span_begin(SPAN_SERVER, &trace).is_sampled);
    assert_string_equal(trace.traceparent, SAMPLED);
}

static void the_senders_decision_beats_the_rate(void **)
{
    spans_enable(1);
    Trace trace = trace_of(UNSAMPLED);
    assert_false(span_begin(SPAN_SERVER, &trace).is_sampled);
    assert_string_equal(trace.traceparent, UNSAMPLED);

    spans_enable(0);
    trace = trace_of(SAMPLED);
    assert_true(span_begin(SPAN_SERVER, &trace).is_sampled);
    trace = trace_of("00-00000000000000000000000000000000-00f067aa0ba902b7-01");
    assert_false(span_begin(SPAN_SERVER, &trace).is_sampled);
}

static void a_new_trace_is_sampled_whole_at_the_rate(void **)
{
    g_random_set_seed(1);
    spans_enable(0.25);
    int sampled = 0;
    for (int i = 0; i < 4000; i++) {
        Trace trace = trace_of(NULL);
        bool is_sampled = span_begin(SPAN_SERVER, &trace).is_sampled;
        assert_int_equal(span_begin(SPAN_INTERNAL, &trace).is_sampled, is_sampled);
        sampled += is_sampled;
    }
    assert_true(sampled > 900 && sampled < 1100);
}

static void a_span_is_the_parent_of_what_follows(void **)
{
    spans_enable(1);
    Trace trace = trace_of(NULL);
    Span root = span_begin(SPAN_SERVER, &trace);
    Trace received = trace_of(trace.traceparent);
    Span child = span_begin(SPAN_CONSUMER, &received);
    span_end(&root, "a \"root\"", NULL, NULL);
    span_end(&child, "child", problem_new(500, "broken", "At 1 Main Street."), NULL);

    json_t *spans = take_json();
    assert_int_equal(json_array_size(spans), 2);
    assert_string_equal(member(spans, 0, "name"), "a \"root\"");
    assert_string_equal(member(spans, 0, "parentSpanId"), "");
    assert_string_equal(member(spans, 1, "parentSpanId"), member(spans, 0, "spanId"));
    assert_string_equal(member(spans, 1, "traceId"), member(spans, 0, "traceId"));

    const char *text = json_dumps(spans, 0);
    assert_non_null(strstr(text, "broken"));
    assert_null(strstr(text, "Main Street"));
}

static void spans_that_find_no_room_are_dropped_and_counted(void **)
{
    enum {
        ENDED = 20000
    };
    spans_enable(0);
    for (int i = 0; i < ENDED; i++) {
        Scope turn;
        scope_enter(&turn);
        Trace trace = trace_of(SAMPLED);
        Span span = span_begin(SPAN_SERVER, &trace);
        span_end(&span, "GET /v1/quote", NULL, NULL);
        scope_leave(&turn);
    }
    SpanBatch batch = spans_take();
    assert_true(batch.dropped > 0);
    assert_int_equal(batch.count + batch.dropped, ENDED);
    assert_true(strlen(batch.json) <= MAX_WAITING_SPAN_BYTES);
    assert_int_equal(spans_take().count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(until_it_is_enabled_a_traceparent_passes_unchanged),
        cmocka_unit_test(the_senders_decision_beats_the_rate),
        cmocka_unit_test(a_new_trace_is_sampled_whole_at_the_rate),
        cmocka_unit_test(a_span_is_the_parent_of_what_follows),
        cmocka_unit_test(spans_that_find_no_room_are_dropped_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
