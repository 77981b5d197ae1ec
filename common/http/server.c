/* Runs libmicrohttpd on the event loop. */
#include <sys/resource.h>
#include <unistd.h>

#include "common/http/exchange.h"
#include "common/http/listener.h"
#include "common/http/router.h"
#include "common/runtime/loop.h"

enum {
    MAX_DESCRIPTORS = 1 << 15,
    /* For newcomers, while the connections that were cut for them close. */
    SPARE_CONNECTIONS = 32,
    DRAIN_STEP_MS = 10,
    DRAIN_QUIET_MS = 200,
};

static struct {
    ServerOptions options;
    struct MHD_Daemon *daemon;
    int port;
    unsigned max_connections;
    bool draining;
    Deadline quiet_at;
    uv_poll_t sockets;
    /* libmicrohttpd listens on one socket only, so we accept for it on the other. */
    int file_listener;
    uv_poll_t file_clients;
    uv_idle_t next_turn;
    uv_timer_t timeouts;
} server;

const ServerOptions *server_options(void)
{
    return &server.options;
}

bool server_is_draining(void)
{
    return server.draining;
}

int server_port(void)
{
    return server.port;
}

size_t server_room(void)
{
    return server.max_connections - MIN(SPARE_CONNECTIONS, server.max_connections / 2);
}

static void on_next_turn(uv_idle_t *handle);

static void run_daemon(void)
{
    uv_idle_stop(&server.next_turn);
    MHD_run(server.daemon);
    if (MHD_get_timeout64s(server.daemon) == 0)
        uv_idle_start(&server.next_turn, on_next_turn);
}

static void on_next_turn(uv_idle_t *)
{
    run_daemon();
}

static void on_sockets(uv_poll_t *, int, int)
{
    if (server.draining)
        server.quiet_at = deadline_in(DRAIN_QUIET_MS);
    run_daemon();
}

static void on_timeouts(uv_timer_t *)
{
    clients_pass_second();
    run_daemon();
}

/* All the requests that finish in one turn of the loop are sent by one run. */
void server_resume(struct MHD_Connection *connection)
{
    MHD_resume_connection(connection);
    uv_idle_start(&server.next_turn, on_next_turn);
}

/* A quarter of the descriptors is left for the connections that we make ourselves. */
static unsigned raise_connection_limit(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_NOFILE, &limit);
    struct rlimit raised = {MIN(limit.rlim_max, MAX_DESCRIPTORS), limit.rlim_max};
    if (raised.rlim_cur > limit.rlim_cur && setrlimit(RLIMIT_NOFILE, &raised) == 0)
        limit = raised;
    return MIN(limit.rlim_cur, MAX_DESCRIPTORS) / 4 * 3;
}

/* The router splits the path first, and request.c decodes the parts. */
static size_t leave_encoded(void *, struct MHD_Connection *, char *text)
{
    return strlen(text);
}

static struct MHD_Daemon *start_daemon(int listener)
{
    unsigned flags = MHD_USE_EPOLL | MHD_USE_TURBO | MHD_USE_NO_THREAD_SAFETY |
                     MHD_ALLOW_SUSPEND_RESUME | MHD_USE_SUPPRESS_DATE_NO_CLOCK;
    /* clang-format off */
    return MHD_start_daemon(flags, 0, NULL, NULL, exchange_advance, NULL,
                            MHD_OPTION_LISTEN_SOCKET, listener,
                            MHD_OPTION_CONNECTION_LIMIT, server.max_connections,
                            MHD_OPTION_NOTIFY_CONNECTION, clients_notice, NULL,
                            MHD_OPTION_URI_LOG_CALLBACK, exchange_open, NULL,
                            MHD_OPTION_NOTIFY_COMPLETED, exchange_close, NULL,
                            MHD_OPTION_UNESCAPE_CALLBACK, leave_encoded, NULL,
                            MHD_OPTION_END);
    /* clang-format on */
}

static void join_loop(void)
{
    int sockets = MHD_get_daemon_info(server.daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
    uv_poll_init(runtime_loop(), &server.sockets, sockets);
    uv_poll_start(&server.sockets, UV_READABLE, on_sockets);
    uv_idle_init(runtime_loop(), &server.next_turn);
    uv_timer_init(runtime_loop(), &server.timeouts);
    uv_timer_start(&server.timeouts, on_timeouts, 0, SECONDS);
}

static void leave_loop(void)
{
    uv_close((uv_handle_t *)&server.sockets, NULL);
    uv_close((uv_handle_t *)&server.next_turn, NULL);
    uv_close((uv_handle_t *)&server.timeouts, NULL);
}

static void accept_backlog(int listener)
{
    for (;;) {
        struct sockaddr_storage peer;
        socklen_t size = sizeof peer;
        int client = accept4(listener, (struct sockaddr *)&peer, &size, SOCK_CLOEXEC);
        if (client < 0)
            break;
        MHD_add_connection(server.daemon, client, (struct sockaddr *)&peer, size);
    }
    uv_idle_start(&server.next_turn, on_next_turn);
}

static void on_file_clients(uv_poll_t *, int, int)
{
    accept_backlog(server.file_listener);
}

static const Problem *listen_on_file(const char *path)
{
    const Problem *problem = listener_open_file(path, &server.file_listener);
    if (problem)
        return problem;
    uv_poll_init(runtime_loop(), &server.file_clients, server.file_listener);
    uv_poll_start(&server.file_clients, UV_READABLE, on_file_clients);
    return NULL;
}

const Problem *server_start(const ServerOptions *options)
{
    int listener = -1;
    const Problem *problem = listener_open(options->listen, &listener);
    if (problem)
        return problem;

    server.options = *options;
    server.port = listener_port(listener);
    server.draining = false;
    server.max_connections = raise_connection_limit();
    router_load(options->tables);
    server.daemon = start_daemon(listener);
    if (!server.daemon)
        return problem_new(500, "cannot_listen", "Cannot serve HTTP on %s.", options->listen);

    join_loop();
    return text_is_empty(options->socket_file) ? NULL : listen_on_file(options->socket_file);
}

/* The kernel has already accepted those in the backlog, so their clients are sending. */
static void stop_listening(void)
{
    int listener = MHD_quiesce_daemon(server.daemon);
    accept_backlog(listener);
    close(listener);

    if (!uv_is_active((uv_handle_t *)&server.file_clients))
        return;
    uv_close((uv_handle_t *)&server.file_clients, NULL);
    /* From here on, callers are refused and go to another replica. */
    shutdown(server.file_listener, SHUT_RD);
    accept_backlog(server.file_listener);
    close(server.file_listener);
}

/* A request may be on its way over a kept connection, so those get a moment to be used up. */
static bool is_drained(void)
{
    unsigned connections =
        MHD_get_daemon_info(server.daemon, MHD_DAEMON_INFO_CURRENT_CONNECTIONS)->num_connections;
    return exchanges_open() == 0 && (connections == 0 || deadline_left(server.quiet_at) == 0);
}

void server_drain(Deadline deadline)
{
    if (!server.daemon || server.draining)
        return;

    server.draining = true;
    server.quiet_at = deadline_in(DRAIN_QUIET_MS);
    stop_listening();
    do
        task_sleep(DRAIN_STEP_MS);
    while (!is_drained() && deadline_left(deadline) > 0);

    /* A handler that overran still points into the daemon, which then ends with the process. */
    if (exchanges_open() > 0)
        return;
    leave_loop();
    MHD_stop_daemon(g_steal_pointer(&server.daemon));
}
