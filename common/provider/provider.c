#include "common/provider/provider.h"

#include <glib.h>

#include "common/base/secret.h"
#include "common/observe/metrics.h"
#include "common/observe/span.h"

#define LONGEST_RETRY_AFTER_SECONDS 300

typedef enum Outcome {
    OUTCOME_DONE,
    OUTCOME_REFUSED,
    OUTCOME_BUSY,
    OUTCOME_UNAUTHORIZED,
    OUTCOME_FAILED,
} Outcome;

static const char *const outcome_names[] = {
    [OUTCOME_DONE] = "done",     [OUTCOME_REFUSED] = "refused",
    [OUTCOME_BUSY] = "busy",     [OUTCOME_UNAUTHORIZED] = "unauthorized",
    [OUTCOME_FAILED] = "failed",
};

static Metric call_seconds = {
    .name = "pazar_provider_call_seconds",
    .help = "Calls to payment providers and carriers, by how they ended.",
    .labels = {"provider", "outcome"},
};

const Problem *provider_check(const Provider *provider)
{
    const char *name = provider->breaker.name;
    bool is_http =
        g_str_has_prefix(provider->url, "https://") || g_str_has_prefix(provider->url, "http://");
    if (!is_http || g_str_has_suffix(provider->url, "/"))
        return problem_new(422, "invalid_setting",
                           "Set %s-url to an http or https URL without a closing slash.", name);
    if (text_is_empty(provider->key))
        return problem_new(422, "invalid_setting", "Set %s-key.", name);
    return NULL;
}

static Outcome outcome_of(int status)
{
    if (status >= 200 && status < 300)
        return OUTCOME_DONE;
    if (status == 401 || status == 403)
        return OUTCOME_UNAUTHORIZED;
    /* A 409 is the same call, still running. */
    if (status == 409 || status == 429)
        return OUTCOME_BUSY;
    if (status >= 400 && status < 500 && status != 408)
        return OUTCOME_REFUSED;
    return OUTCOME_FAILED;
}

static const Problem *busy_problem(const char *name, const HttpReply *answer)
{
    Problem *problem = problem_unavailable("%s is busy: it answered %d.", name, answer->status);
    const char *retry_after = http_reply_header(answer, "Retry-After");
    int64_t seconds;
    if (retry_after && text_to_integer(retry_after, &seconds))
        problem->retry_after_ms = CLAMP(seconds, 0, LONGEST_RETRY_AFTER_SECONDS) * SECONDS;
    return problem;
}

/* The body stays out of the problem, which is logged: it can quote a key or an address. */
static const Problem *problem_of(const char *name, const HttpReply *answer)
{
    switch (outcome_of(answer->status)) {
    case OUTCOME_DONE:
        return NULL;
    case OUTCOME_REFUSED:
        return problem_new(422, "provider_refused", "%s refused with %d.", name, answer->status);
    case OUTCOME_BUSY:
        return busy_problem(name, answer);
    case OUTCOME_UNAUTHORIZED:
        return problem_unavailable("%s does not accept the setting %s-key.", name, name);
    default:
        return problem_unavailable("%s answered %d.", name, answer->status);
    }
}

static const Problem *wait_for_turn(Provider *provider, const ProviderCall *call)
{
    const Problem *problem =
        call->endpoint_limit ? rate_limit_take(call->endpoint_limit, call->urgency) : NULL;
    if (!problem)
        problem = rate_limit_take(&provider->limit, call->urgency);
    if (problem)
        return problem_unavailable("The rate limit for %s is used up.", provider->breaker.name);
    return breaker_admit(&provider->breaker);
}

const Problem *provider_call(Provider *provider, const ProviderCall *call, HttpReply *answer)
{
    *answer = (HttpReply){0};
    const Problem *problem = wait_for_turn(provider, call);
    if (problem)
        return problem;

    HttpCall http = {
        .method = call->method,
        .url = text_format("%s%s", provider->url, call->path),
        .headers = call->headers,
        .bearer = provider->key,
        .content_type = call->content_type,
        .body = call->body,
        .timeout_ms = provider->timeout_ms,
    };
    Trace trace = scope_current()->trace;
    Span span = span_begin(SPAN_CLIENT, &trace);
    double began = stopwatch();
    problem = http_send(&http, answer);
    if (problem)
        *answer = (HttpReply){0};

    const char *name = provider->breaker.name;
    Outcome outcome = outcome_of(answer->status);
    metric_observe(&call_seconds, LABELS(name, outcome_names[outcome]), stopwatch() - began);
    breaker_record(&provider->breaker,
                   outcome != OUTCOME_FAILED && outcome != OUTCOME_UNAUTHORIZED);
    if (!problem)
        problem = problem_of(name, answer);
    if (span.is_sampled)
        span_end(&span, text_format("%s %s", call->method, name), problem,
                 ATTRIBUTES({"peer.service", name}, {"pazar.outcome", outcome_names[outcome]}));
    return problem;
}

bool provider_refused(const Problem *problem)
{
    return problem_is(problem, "provider_refused");
}

const Problem *provider_decode(const Provider *provider, const HttpReply *answer,
                               const MessageType *type, void *message)
{
    const Problem *problem = codec_from_foreign_json(type, answer->body, message);
    if (!problem)
        return NULL;
    return problem_unavailable("The answer of %s (%d) cannot be read: %s", provider->breaker.name,
                               answer->status, problem->detail);
}

bool provider_signed(const char *secret, Bytes message, const char *hex)
{
    return !text_is_empty(secret) &&
           secret_equal(hex_of(signature_of(bytes_of(secret), message)), hex);
}

const Problem *provider_bad_signature(const char *header)
{
    return problem_new(400, "bad_signature", "The %s header is missing, wrong or too old.", header);
}
