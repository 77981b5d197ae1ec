/*
 * pazar-bare: libmicrohttpd on a libuv loop, giving one fixed answer to everything. Benchmarks
 * compare the services with it, to tell the cost of HTTP from their own.
 */
#include <arpa/inet.h>
#include <microhttpd.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "common/base/scope.h"
#include "common/base/settings.h"

static int64_t port;
static int64_t size;

static const Setting settings[] = {
    {"port", "The port on 127.0.0.1.", .number = &port, .min = 1, .max = 65535},
    {"size", "The bytes in the answer's body.", "300", .number = &size, .max = 1 << 24},
    {0},
};

static struct MHD_Daemon *server;
static uv_poll_t readiness;
static uv_timer_t timer;

/* An answer on the first call, before the request is read to its end, would close the connection.
 */
static enum MHD_Result answer(void *response, struct MHD_Connection *connection, const char *url,
                              const char *method, const char *version, const char *upload,
                              size_t *upload_size, void **seen)
{
    (void)url, (void)method, (void)version, (void)upload;
    if (*seen && *upload_size == 0)
        return MHD_queue_response(connection, MHD_HTTP_OK, response);
    *seen = connection;
    *upload_size = 0;
    return MHD_YES;
}

static void run_server(uv_timer_t *handle)
{
    MHD_run(server);
    MHD_UNSIGNED_LONG_LONG timeout;
    if (MHD_get_timeout(server, &timeout) == MHD_YES)
        uv_timer_start(handle, run_server, timeout, 0);
}

static void on_ready(uv_poll_t *handle, int status, int events)
{
    (void)handle, (void)status, (void)events;
    run_server(&timer);
}

static bool start_server(void)
{
    char *body = memset(NEW_ARRAY(char, size), 'x', size);
    struct MHD_Response *response = MHD_create_response_from_buffer_static(size, body);
    MHD_add_response_header(response, "Content-Type", "text/plain");

    unsigned flags =
        MHD_USE_EPOLL | MHD_USE_TURBO | MHD_USE_NO_THREAD_SAFETY | MHD_USE_SUPPRESS_DATE_NO_CLOCK;
    struct sockaddr_in address = {AF_INET, htons(port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    server = MHD_start_daemon(flags, port, NULL, NULL, answer, response, MHD_OPTION_SOCK_ADDR,
                              &address, MHD_OPTION_CONNECTION_LIMIT, 16384U, MHD_OPTION_END);
    return server != NULL;
}

int main(int argc, char **argv)
{
    const Setting *const tables[] = {settings, NULL};
    const Problem *problem = settings_load(tables, argc, argv);
    if (problem) {
        fprintf(stderr, "pazar-bare: %s\n", problem->detail);
        settings_describe(tables, stderr);
        return 2;
    }
    if (!start_server()) {
        fprintf(stderr, "pazar-bare: Cannot listen on port %d.\n", (int)port);
        return EXIT_FAILURE;
    }

    uv_loop_t *loop = uv_default_loop();
    uv_timer_init(loop, &timer);
    uv_poll_init(loop, &readiness, MHD_get_daemon_info(server, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd);
    uv_poll_start(&readiness, UV_READABLE, on_ready);
    return uv_run(loop, UV_RUN_DEFAULT);
}
