#include "common/observe/span.h"

#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"
#include "common/base/secret.h"

/* The places in a traceparent. */
enum {
    TRACE_ID_AT = 3,
    TRACE_ID_DIGITS = 32,
    SPAN_ID_AT = 36,
    SPAN_ID_DIGITS = 16,
    SAMPLED_DIGIT_AT = 54,
};

typedef struct Recording {
    SpanKind kind;
    Trace trace;
    const char *parent_id;
    int64_t began_at_us;
    double began;
} Recording;

static bool is_enabled;
static double rate;

static GString *waiting;
static size_t waiting_count;
static size_t dropped_count;

void spans_enable(double sample_rate)
{
    is_enabled = true;
    rate = sample_rate;
}

static bool is_sampled(SpanKind kind, const Trace *trace)
{
    /* A chore's call would be a trace of one span. */
    if (trace->has_new_traceparent)
        return kind != SPAN_CLIENT && g_random_double() < rate;
    char digit = trace->traceparent[SAMPLED_DIGIT_AT];
    return digit && g_ascii_xdigit_value(digit) & 1;
}

static const char *span_id_of(const Trace *trace)
{
    return text_from((Bytes){trace->traceparent + SPAN_ID_AT, SPAN_ID_DIGITS});
}

static Recording *start_recording(SpanKind kind, Trace *trace)
{
    const char *parent_id = trace->has_new_traceparent ? "" : span_id_of(trace);
    memcpy(trace->traceparent + SPAN_ID_AT, secret_new(SPAN_ID_DIGITS / 2), SPAN_ID_DIGITS);
    if (trace->has_new_traceparent)
        trace->traceparent[SAMPLED_DIGIT_AT] = '1';

    Recording *recording = NEW(Recording);
    *recording = (Recording){kind, *trace, parent_id, g_get_real_time(), stopwatch()};
    return recording;
}

Span span_begin(SpanKind kind, Trace *trace)
{
    Span span = {.is_sampled = is_enabled && is_sampled(kind, trace)};
    if (span.is_sampled)
        span.recording = start_recording(kind, trace);
    /* A trace is drawn for once, so that it is sampled whole or not at all. */
    trace->has_new_traceparent = false;
    return span;
}

static void add_attribute(Buffer *json, const char *name, const char *value)
{
    if (text_is_empty(value))
        return;
    bool is_first = json->data[json->length - 1] == '[';
    buffer_add_format(json, "%s{\"key\":\"%s\",\"value\":{\"stringValue\":", is_first ? "" : ",",
                      name);
    buffer_add_json_string(json, value);
    buffer_add_text(json, "}}");
}

static void add_place_and_times(Buffer *json, const Recording *recording)
{
    int64_t began_at_ns = recording->began_at_us * 1000;
    int64_t ended_at_ns = began_at_ns + (int64_t)((stopwatch() - recording->began) * 1e9);
    buffer_add_format(json,
                      "\"traceId\":\"%.*s\",\"spanId\":\"%s\",\"parentSpanId\":\"%s\",\"kind\":%d,"
                      "\"startTimeUnixNano\":\"%" PRId64 "\",\"endTimeUnixNano\":\"%" PRId64 "\"",
                      TRACE_ID_DIGITS, recording->trace.traceparent + TRACE_ID_AT,
                      span_id_of(&recording->trace), recording->parent_id, recording->kind,
                      began_at_ns, ended_at_ns);
}

static void keep(const Buffer *json)
{
    if (!waiting)
        waiting = g_string_new("");
    if (waiting->len + json->length >= MAX_WAITING_SPAN_BYTES) {
        dropped_count++;
        return;
    }
    if (waiting_count++)
        g_string_append_c(waiting, ',');
    g_string_append_len(waiting, json->data, (gssize)json->length);
}

void span_end(const Span *span, const char *name, const Problem *failure, const Pair *attributes)
{
    const Recording *recording = span->recording;
    Buffer json = {0};
    buffer_add_char(&json, '{');
    add_place_and_times(&json, recording);
    buffer_add_text(&json, ",\"name\":");
    buffer_add_json_string(&json, name);

    buffer_add_text(&json, ",\"attributes\":[");
    add_attribute(&json, "pazar.correlation_id", recording->trace.correlation_id);
    add_attribute(&json, "error.type", failure ? failure->code : NULL);
    for (; attributes && attributes->name; attributes++)
        add_attribute(&json, attributes->name, attributes->value);
    buffer_add_text(&json, failure ? "],\"status\":{\"code\":2}}" : "]}");
    keep(&json);
}

SpanBatch spans_take(void)
{
    SpanBatch batch = {"", waiting_count, dropped_count};
    if (waiting)
        batch.json = scope_own(g_string_free_and_steal(g_steal_pointer(&waiting)), g_free);
    waiting_count = dropped_count = 0;
    return batch;
}
