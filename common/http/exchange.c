/*
 * A request's way through libmicrohttpd. Its task starts inside the callback, so a handler that
 * never waits is answered there and then. Only the others cost a suspend and a resume.
 */
#include "common/http/exchange.h"

#include <string.h>

#include "common/http/listener.h"
#include "common/http/router.h"
#include "common/observe/metrics.h"
#include "common/runtime/task.h"

enum {
    /* Of all the bodies that are arriving or being handled. */
    MAX_STORED_BYTES = 512 << 20
};

static Metric in_flight_gauge = {
    .name = "pazar_http_requests_in_flight",
    .help = "Requests whose handlers are waiting.",
};

static size_t open_count;
static size_t in_flight;
static size_t stored_bytes;

size_t exchanges_open(void)
{
    return open_count;
}

void *exchange_open(void *, const char *target, struct MHD_Connection *connection)
{
    size_t size = strlen(target) + 1;
    Exchange *exchange = g_malloc(sizeof(Exchange) + size);
    *exchange = (Exchange){.connection = connection, .started_at = stopwatch()};
    memcpy(exchange->target, target, size);
    open_count++;
    client_enter_phase(connection, CLIENT_TRANSFERS);
    return exchange;
}

static void drop_body(Exchange *exchange)
{
    if (!exchange->body)
        return;
    stored_bytes -= exchange->body->len;
    g_string_free(g_steal_pointer(&exchange->body), true);
}

static void store_body(Exchange *exchange, const char *data, size_t size)
{
    if (exchange->refusal)
        return;
    if (!exchange->body)
        exchange->body = g_string_sized_new(size);

    if (exchange->body->len + size > screening_max_body(&exchange->request))
        exchange->refusal = &body_too_large;
    else if (stored_bytes + size > MAX_STORED_BYTES)
        exchange->refusal = &server_overloaded;

    if (exchange->refusal) {
        drop_body(exchange);
        return;
    }
    g_string_append_len(exchange->body, data, (gssize)size);
    stored_bytes += size;
}

static void run_task(void *argument)
{
    Exchange *exchange = argument;
    exchange_serve(exchange);
    exchange->finished = true;
    if (exchange->suspended) {
        metric_set(&in_flight_gauge, NO_LABELS, (double)--in_flight);
        server_resume(exchange->connection);
    }
}

static enum MHD_Result send_response(const Exchange *exchange)
{
    if (!exchange->response)
        return MHD_NO;
    client_enter_phase(exchange->connection, CLIENT_TRANSFERS);
    return MHD_queue_response(exchange->connection, exchange->answer.status, exchange->response);
}

static enum MHD_Result start_task(Exchange *exchange)
{
    const GString *body = exchange->body;
    exchange->request.raw_body = body ? (Bytes){body->str, body->len} : bytes_of("");
    if (!exchange->refusal && !screening_has_room(&exchange->request, in_flight))
        exchange->refusal = &server_overloaded;

    task_start(run_task, exchange);
    if (exchange->finished)
        return send_response(exchange);

    exchange->suspended = true;
    metric_set(&in_flight_gauge, NO_LABELS, (double)++in_flight);
    client_enter_phase(exchange->connection, CLIENT_WAITS);
    MHD_suspend_connection(exchange->connection);
    return MHD_YES;
}

static bool announces_too_much(const Request *request)
{
    const char *length = request_header(request, "Content-Length");
    return length && g_ascii_strtoull(length, NULL, 10) > screening_max_body(request);
}

/* An answer at this point costs the connection, so other refusals wait for the body to pass. */
static enum MHD_Result read_headers(Exchange *exchange, const char *method, const char *path)
{
    Request *request = &exchange->request;
    *request = (Request){.route = router_find(method, path), .method = method, .path = path};
    exchange->refusal = screening_check(request);
    if (!announces_too_much(request))
        return MHD_YES;

    if (!exchange->refusal)
        exchange->refusal = &body_too_large;
    exchange->body_unread = true;
    return start_task(exchange);
}

enum MHD_Result exchange_advance(void *, struct MHD_Connection *, const char *path,
                                 const char *method, const char *, const char *upload,
                                 size_t *upload_size, void **context)
{
    Exchange *exchange = *context;
    if (!exchange->request.method)
        return read_headers(exchange, method, path);

    if (*upload_size > 0) {
        store_body(exchange, upload, *upload_size);
        *upload_size = 0;
        return MHD_YES;
    }
    return exchange->finished ? send_response(exchange) : start_task(exchange);
}

void exchange_close(void *, struct MHD_Connection *connection, void **context,
                    enum MHD_RequestTerminationCode reason)
{
    Exchange *exchange = g_steal_pointer(context);
    if (!exchange)
        return;

    if (exchange->body_unread && reason == MHD_REQUEST_TERMINATED_COMPLETED_OK)
        socket_linger(
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd);
    if (exchange->response)
        MHD_destroy_response(exchange->response);
    drop_body(exchange);
    g_free(exchange);
    open_count--;
    client_enter_phase(connection, CLIENT_IDLES);
}
