#include "common/http/peer.h"

#include <inttypes.h>

#include "common/http/client.h"
#include "common/http/exchange.h"
#include "common/observe/metrics.h"
#include "common/observe/span.h"

static Metric latency = {
    .name = "pazar_peer_call_seconds",
    .help = "The time that calls to another service took.",
    .labels = {"peer", "outcome"},
};

static const Problem *send_call(const Peer *peer, const char *path, const void *request,
                                int64_t time_left, HttpReply *answer)
{
    Trace trace = scope_current()->trace;
    Span span = span_begin(SPAN_CLIENT, &trace);
    const Pair headers[] = {
        {"Correlation-Id", trace.correlation_id},
        {"traceparent", trace.traceparent},
        {TIME_LEFT_HEADER, text_format("%" PRId64, time_left)},
        {0},
    };
    HttpCall call = {
        .method = request ? "POST" : "GET",
        .url = text_format("%s%s", peer->url, path),
        .headers = headers,
        .bearer = peer->token,
        .content_type = PROTOBUF_TYPE,
        .body = request ? message_pack(request) : (Bytes){0},
        .timeout_ms = time_left,
        .direct = true,
    };

    double started_at = stopwatch();
    const Problem *problem = http_send(&call, answer);
    metric_observe(&latency, LABELS(peer->breaker.name, problem ? "unanswered" : "answered"),
                   stopwatch() - started_at);
    if (span.is_sampled)
        span_end(&span, text_format("POST %s", peer->breaker.name), problem,
                 ATTRIBUTES({"peer.service", peer->breaker.name}));
    return problem;
}

/*
 * A peer that sheds load answers 503 at once, and still serves all that it can. Opening the
 * breaker on that would refuse those calls too.
 */
static bool shows_health(int status)
{
    return status < 500 || status == 503;
}

const Problem *peer_call(Peer *peer, const char *path, const void *request,
                         const MessageType *answer_type, void *answer)
{
    const char *name = peer->breaker.name;
    int64_t time_left = deadline_left(deadline_within(peer->timeout_ms));
    if (time_left == 0)
        return problem_unavailable("There was no time left to call %s.", name);

    const Problem *problem = breaker_admit(&peer->breaker);
    if (problem)
        return problem;

    HttpReply answered;
    problem = send_call(peer, path, request, time_left, &answered);
    breaker_record(&peer->breaker, !problem && shows_health(answered.status));
    /* A buyer may read this, so it leaves out the peer's address. */
    if (problem_is_transient(problem))
        return problem_unavailable("The %s service did not answer.", name);
    if (problem)
        return problem;

    if (answered.status >= 300) {
        Problem *refusal = (Problem *)problem_from_json(answered.status, answered.body);
        refusal->retry_after_ms = http_retry_after_ms(&answered);
        return refusal;
    }
    if (answer && codec_from_protobuf(answer_type, answered.body, answer))
        return problem_new(502, "bad_answer", "The %s service's answer cannot be read.", name);
    return NULL;
}
