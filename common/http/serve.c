/* What a request's task does: set up its scope, call its handler, and account for the answer. */
#include <string.h>

#include "common/http/exchange.h"
#include "common/http/gate.h"
#include "common/http/router.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"
#include "common/observe/span.h"

enum {
    MAX_FAILURE_LINES_PER_SECOND = 10
};

static Metric latency = {
    .name = "pazar_http_request_seconds",
    .help = "The time from a request's first line to its answer.",
    .labels = {"method", "route", "status"},
};

static bool has_access(const Request *request, Access access)
{
    return request->route && request->route->access == access;
}

static Deadline deadline_of(const Request *request)
{
    int64_t timeout = server_options()->request_timeout_ms;
    Deadline deadline = timeout > 0 ? deadline_in(timeout) : NO_DEADLINE;
    if (!has_access(request, ACCESS_SERVICE))
        return deadline;

    const char *header = request_header(request, TIME_LEFT_HEADER);
    int64_t left = 0;
    if (!header || !text_to_integer(header, &left))
        return deadline;
    Deadline callers = deadline_in(CLAMP(left, 0, DAYS));
    return MIN(deadline, callers);
}

static void prepare_scope(const Request *request)
{
    Scope *scope = scope_current();
    scope->trace = trace_from(request_header(request, "Correlation-Id"), NULL, NULL,
                              request_header(request, "traceparent"));
    scope->trace.joins_lineage = has_access(request, ACCESS_SIGNED);
    scope->deadline = deadline_of(request);
}

static const Problem *answer_without_route(Exchange *exchange)
{
    Request *request = &exchange->request;
    const char *methods = router_methods(request->path);
    if (!methods)
        return exchange->refusal;

    reply_header(request, "Allow", methods);
    if (!text_equal(request->method, "OPTIONS"))
        return problem_new(405, "method_not_allowed", "This route allows %s.", methods);

    cors_answer_preflight(request, methods);
    return NULL;
}

static const Problem *decode_and_handle(Request *request)
{
    const Problem *problem = request_decode(request);
    return problem ? problem : request->route->handle(request);
}

static const Problem *pass_gate(Request *request, Gate *gate)
{
    if (!gate_enter(gate))
        return &server_overloaded;
    const Problem *problem = decode_and_handle(request);
    gate_leave(gate);
    return problem;
}

static const Problem *handle(Exchange *exchange)
{
    Request *request = &exchange->request;
    if (!request->route)
        return answer_without_route(exchange);
    if (exchange->refusal == &body_too_large)
        return problem_new(body_too_large.status, body_too_large.code,
                           "The body is over this route's limit of %zu bytes.",
                           screening_max_body(request));
    if (exchange->refusal)
        return exchange->refusal;

    const Problem *problem =
        has_access(request, ACCESS_ADMIN) ? screening_name_staff(request) : NULL;
    if (problem)
        return problem;

    request->method = request->route->method;
    if (request->route->shortcut && request->route->shortcut(request))
        return NULL;

    Gate *gate = request->route->gate;
    return gate ? pass_gate(request, gate) : decode_and_handle(request);
}

/* Under overload, a line for each refusal would add to the load. The histogram counts them all. */
static void log_failure(const Route *route, const Problem *problem)
{
    static Deadline window_end;
    static int lines;

    if (deadline_left(window_end) == 0) {
        window_end = deadline_in(SECONDS);
        lines = 0;
    }
    if (lines++ >= MAX_FAILURE_LINES_PER_SECOND)
        return;

    (problem_is_transient(problem) ? log_warning : log_error)(
        "%s %s answered %d %s: %s", route->method, route->path, problem->status, problem->code,
        problem->detail);
}

/* The cause of an internal error may quote SQL or a provider, which is for staff to read. */
static const Problem *fit_for_caller(const Request *request, const Problem *problem)
{
    if (problem->status != 500 || has_access(request, ACCESS_ADMIN) ||
        has_access(request, ACCESS_SERVICE))
        return problem;
    return problem_new(500, problem->code,
                       "Something went wrong on our side. The log has the cause, under this "
                       "answer's Correlation-Id.");
}

static void measure(const Exchange *exchange)
{
    static const char *const classes[] = {"none", "1xx", "2xx", "3xx", "4xx", "5xx"};

    const Route *route = exchange->request.route;
    const char *class = classes[CLAMP(exchange->answer.status / 100, 0, 5)];
    metric_observe(&latency,
                   route ? LABELS(route->method, route->path, class) : LABELS("", "none", class),
                   stopwatch() - exchange->started_at);
}

/* Probes and scrapes, whose paths have one segment, would drown the shop's own traces. */
static bool deserves_span(const Route *route)
{
    return route && strchr(route->path + 1, '/');
}

static void end_span(const Span *span, const Exchange *exchange, const Problem *problem)
{
    const Route *route = exchange->request.route;
    int status = exchange->answer.status;
    span_end(span, text_format("%s %s", route->method, route->path), status >= 500 ? problem : NULL,
             ATTRIBUTES({"http.request.method", route->method}, {"http.route", route->path},
                        {"pazar.status", text_format("%d", status)},
                        {"pazar.problem", problem ? problem->code : NULL}));
}

void exchange_serve(Exchange *exchange)
{
    Request *request = &exchange->request;
    prepare_scope(request);
    Span span = {0};
    if (deserves_span(request->route))
        span = span_begin(SPAN_SERVER, &scope_current()->trace);

    const Problem *problem = handle(exchange);
    if (problem) {
        if (problem->status >= 500)
            log_failure(request->route, problem);
        reply_problem(request, fit_for_caller(request, problem));
    }
    if (!exchange->answer.withheld)
        exchange->response = reply_finish(request);
    measure(exchange);
    if (span.is_sampled)
        end_span(&span, exchange, problem);
}
