#include "common/observe/otlp.h"

#include <glib.h>

#include "common/http/client.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"
#include "common/observe/span.h"
#include "common/runtime/worker.h"

enum {
    INTERVAL_MS = 500,
    TIMEOUT_MS = 2 * SECONDS,
    MAX_REPLY = 64 << 10,
};

static const char *endpoint;
static const char *token;
static const char *sample_rate;

const Setting otlp_settings[] = {
    {"otlp-endpoint", "The base URL of an OTLP/HTTP collector. Without one, no span is recorded.",
     "", .text = &endpoint},
    {"otlp-token", "The collector's bearer token, if it needs one.", "", .text = &token},
    {"otlp-sample-rate", "The share of new traces that is exported, from 0 to 1.", "0.01",
     .text = &sample_rate},
    {0},
};

static Metric spans = {
    .name = "pazar_spans_total",
    .help = "Sampled spans: exported, failed to reach the collector, or dropped for lack of room.",
    .labels = {"outcome"},
};

static const char *service_name;
static const char *service_version;

static Bytes request_body(const SpanBatch *batch)
{
    Buffer body = {0};
    buffer_add_text(&body, "{\"resourceSpans\":[{\"resource\":{\"attributes\":["
                           "{\"key\":\"service.namespace\",\"value\":{\"stringValue\":\"pazar\"}},"
                           "{\"key\":\"service.name\",\"value\":{\"stringValue\":");
    buffer_add_json_string(&body, service_name);
    buffer_add_text(&body, "}},{\"key\":\"service.version\",\"value\":{\"stringValue\":");
    buffer_add_json_string(&body, service_version);
    buffer_add_text(&body, "}}]},\"scopeSpans\":[{\"scope\":{\"name\":\"pazar\"},\"spans\":[");
    buffer_add_text(&body, batch->json);
    buffer_add_text(&body, "]}]}]}");
    return buffer_bytes(&body);
}

static const Problem *send_batch(const SpanBatch *batch)
{
    HttpCall call = {
        .method = "POST",
        .url = text_format("%s%sv1/traces", endpoint, g_str_has_suffix(endpoint, "/") ? "" : "/"),
        .bearer = text_or(token, NULL),
        .content_type = "application/json",
        .body = request_body(batch),
        .timeout_ms = TIMEOUT_MS,
        .max_reply = MAX_REPLY,
    };
    HttpReply answer;
    const Problem *problem = http_send(&call, &answer);
    if (!problem && answer.status >= 300)
        return problem_unavailable("The collector answered %d.", answer.status);
    return problem;
}

void otlp_flush(void)
{
    static bool was_failing;

    SpanBatch batch = spans_take();
    if (batch.dropped)
        metric_count(&spans, LABELS("dropped"), (double)batch.dropped);
    if (!batch.count)
        return;

    const Problem *problem = send_batch(&batch);
    metric_count(&spans, LABELS(problem ? "failed" : "exported"), (double)batch.count);
    if (problem && !was_failing)
        log_warning("Spans are lost until otlp-endpoint takes them: %s", problem->detail);
    was_failing = problem != NULL;
}

static const Problem *export_waiting_spans(void)
{
    otlp_flush();
    return NULL;
}

const Problem *otlp_start(const char *service, const char *version)
{
    char *end = NULL;
    double rate = g_ascii_strtod(sample_rate, &end);
    if (end == sample_rate || *end || !(rate >= 0 && rate <= 1))
        return problem_new(422, "invalid_setting",
                           "Set otlp-sample-rate to a number from 0 to 1, such as 0.01.");
    if (text_is_empty(endpoint))
        return NULL;
    if (!g_str_has_prefix(endpoint, "http://") && !g_str_has_prefix(endpoint, "https://"))
        return problem_new(422, "invalid_setting", "Set otlp-endpoint to an http or https URL.");

    service_name = service;
    service_version = version;
    spans_enable(rate);
    static const Chore chores[] = {{"export spans", INTERVAL_MS, export_waiting_spans}, {0}};
    chores_start(chores);
    return NULL;
}
