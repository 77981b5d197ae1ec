/* Gathers a handler's answer, and turns it into a response that outlives the handler's scope. */
#include <inttypes.h>
#include <string.h>

#include "common/http/exchange.h"
#include "common/observe/log.h"

static Answer *answer_of(const Request *request)
{
    return &exchange_of(request)->answer;
}

const Problem *reply(Request *request, const void *message)
{
    if (exchange_of(request)->speaks_protobuf)
        return reply_bytes(request, PROTOBUF_TYPE, message_pack(message));
    return reply_bytes(request, "application/json", codec_to_json(message));
}

const Problem *reply_bytes(Request *request, const char *content_type, Bytes body)
{
    answer_of(request)->content_type = content_type;
    answer_of(request)->body = body;
    return NULL;
}

const Problem *reply_nothing(Request *request)
{
    answer_of(request)->withheld = true;
    return NULL;
}

void reply_status(Request *request, int status)
{
    answer_of(request)->status = status;
}

static Pair *find_header(const Answer *answer, const char *name)
{
    for (size_t i = 0; i < answer->headers.count; i++) {
        if (g_ascii_strcasecmp(answer->headers.items[i].name, name) == 0)
            return &answer->headers.items[i];
    }
    return NULL;
}

void reply_header(Request *request, const char *name, const char *value)
{
    if (strpbrk(name, "\r\n") || strpbrk(value, "\r\n")) {
        log_error("A header with a line break was left out of an answer.");
        return;
    }
    Pairs *headers = &answer_of(request)->headers;
    PUSH(headers->items, headers->count, ((Pair){text_copy(name), text_copy(value)}));
}

static void add_unless_set(Request *request, const char *name, const char *value)
{
    if (!find_header(answer_of(request), name))
        reply_header(request, name, value);
}

void reply_problem(Request *request, const Problem *problem)
{
    reply_status(request, problem->status);
    reply_bytes(request, "application/problem+json", problem_to_json(problem));

    Pair *caching = find_header(answer_of(request), "Cache-Control");
    if (caching)
        caching->value = "no-store";
    if (problem->retry_after_ms > 0)
        add_unless_set(request, "Retry-After",
                       text_format("%" PRId64, (problem->retry_after_ms - 1) / SECONDS + 1));
}

static int status_of_success(const Request *request)
{
    if (request->route && request->route->status)
        return request->route->status;
    return answer_of(request)->content_type ? 200 : 204;
}

static void add_standard_headers(struct MHD_Response *response, const Answer *answer)
{
    if (answer->content_type)
        MHD_add_response_header(response, "Content-Type", answer->content_type);
    MHD_add_response_header(response, "Correlation-Id", scope_current()->trace.correlation_id);
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    if (!find_header(answer, "Cache-Control"))
        MHD_add_response_header(response, "Cache-Control", "no-store");
    if (server_is_draining())
        MHD_add_response_header(response, "Connection", "close");
}

struct MHD_Response *reply_finish(Request *request)
{
    Answer *answer = answer_of(request);
    if (answer->status == 0)
        answer->status = status_of_success(request);
    if (answer->status == 429 || answer->status == 503)
        add_unless_set(request, "Retry-After", "1");
    if (answer->status == 401)
        add_unless_set(request, "WWW-Authenticate", "Bearer");
    cors_add_headers(request);

    struct MHD_Response *response =
        MHD_create_response_from_buffer_copy(answer->body.length, answer->body.data);
    if (!response)
        return NULL;

    add_standard_headers(response, answer);
    for (size_t i = 0; i < answer->headers.count; i++) {
        const Pair *header = &answer->headers.items[i];
        MHD_add_response_header(response, header->name, header->value);
    }
    return response;
}
