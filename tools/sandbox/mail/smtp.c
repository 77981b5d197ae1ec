#include "tools/sandbox/mail/smtp.h"

#include <errno.h>
#include <glib.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>
#include <unistd.h>

#include "tools/sandbox/mail/session.h"

enum {
    MAX_CONNECTIONS = 500
};

static struct {
    int socket;
    Watch *watch;
    bool stopping;
    TaskGroup tasks;
    GQueue lines;
} server;

static void serve_connection(void *socket)
{
    Line *line = NEW(Line);
    line->socket = *(const int *)socket;
    line->watch = watch_new(line->socket);
    GList link = {.data = line};
    g_queue_push_tail_link(&server.lines, &link);

    smtp_converse(line);

    g_queue_unlink(&server.lines, &link);
    watch_free(line->watch);
    close(line->socket);
}

static void accept_connections(void *)
{
    while (watch_wait(server.watch, UV_READABLE, NO_DEADLINE) && !server.stopping) {
        int socket = accept4(server.socket, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
        if (socket < 0)
            task_sleep(1);
        else if (server.lines.length == MAX_CONNECTIONS)
            close(socket);
        else
            group_start(&server.tasks, serve_connection, &socket);
    }
    watch_free(server.watch);
    close(server.socket);
}

static bool listen_at(const struct addrinfo *address)
{
    const int on = 1;
    server.socket = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
    return server.socket >= 0 &&
           setsockopt(server.socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on) == 0 &&
           setsockopt(server.socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           bind(server.socket, address->ai_addr, address->ai_addrlen) == 0 &&
           listen(server.socket, SOMAXCONN) == 0;
}

static const Problem *cannot_listen(const char *listen, const char *cause)
{
    return problem_new(500, "cannot_listen", "Cannot listen for SMTP on %s: %s", listen, cause);
}

const Problem *smtp_start(const char *listen)
{
    char *host = text_copy(listen);
    char *colon = strrchr(host, ':');
    if (!colon)
        return cannot_listen(listen, "write it as host:port");
    *colon = '\0';
    host = g_strstrip(g_strdelimit(host, "[]", ' '));

    struct addrinfo *address;
    int error =
        getaddrinfo(host, colon + 1, &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &address);
    if (error)
        return cannot_listen(listen, gai_strerror(error));
    const Problem *problem = listen_at(address) ? NULL : cannot_listen(listen, strerror(errno));
    freeaddrinfo(address);
    if (problem)
        return problem;

    server.watch = watch_new(server.socket);
    group_start(&server.tasks, accept_connections, NULL);
    return NULL;
}

void smtp_stop(Deadline deadline)
{
    if (!server.watch)
        return;
    server.stopping = true;
    watch_interrupt(server.watch);
    for (const GList *link = server.lines.head; link; link = link->next)
        shutdown(((const Line *)link->data)->socket, SHUT_RDWR);
    group_wait(&server.tasks, deadline);
}
