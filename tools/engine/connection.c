#include "tools/engine/connection.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <unistd.h>

enum {
    MAX_RESPONSE = 64 << 20
};

Connection connection_new(void)
{
    return (Connection){
        .socket = -1, .request = g_string_new(NULL), .received = g_string_new(NULL)};
}

/* Edge-triggered, so that a request costs one send, one receive and no epoll_ctl. */
static bool open_socket(Connection *connection, const struct addrinfo *address, int epoll,
                        void *owner)
{
    const int on = 1;
    struct epoll_event interest = {EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.ptr = owner}};
    int opened = connection->socket = socket(address->ai_family, SOCK_STREAM | SOCK_NONBLOCK, 0);
    return opened >= 0 && setsockopt(opened, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) == 0 &&
           (connect(opened, address->ai_addr, address->ai_addrlen) == 0 || errno == EINPROGRESS) &&
           epoll_ctl(epoll, EPOLL_CTL_ADD, opened, &interest) == 0;
}

static bool send_rest(Connection *connection)
{
    const GString *request = connection->request;
    while (connection->sent < request->len) {
        ssize_t count = send(connection->socket, request->str + connection->sent,
                             request->len - connection->sent, MSG_NOSIGNAL);
        if (count < 0)
            return errno == EAGAIN;
        connection->sent += count;
    }
    return true;
}

Progress connection_begin(Connection *connection, const struct addrinfo *address, int epoll,
                          void *owner)
{
    connection->sent = 0;
    g_string_truncate(connection->received, 0);
    bool is_open = connection->socket >= 0 || open_socket(connection, address, epoll, owner);
    return is_open && send_rest(connection) ? PROGRESS_WAITING : PROGRESS_FAILED;
}

Progress connection_continue(Connection *connection, Response *response)
{
    static char block[1 << 16];
    GString *received = connection->received;
    /* If sending fails, the server may still have left an answer; reading tells. */
    send_rest(connection);

    Progress progress = PROGRESS_WAITING;
    while (progress == PROGRESS_WAITING) {
        ssize_t count = recv(connection->socket, block, sizeof block, 0);
        if (count < 0 || received->len > MAX_RESPONSE)
            return count < 0 && errno == EAGAIN ? PROGRESS_WAITING : PROGRESS_FAILED;
        g_string_append_len(received, block, count);
        progress = response_parse(received->str, received->len, count == 0, response);
    }
    if (progress == PROGRESS_DONE &&
        (response->closes || connection->sent < connection->request->len))
        connection_close(connection);
    return progress;
}

void connection_close(Connection *connection)
{
    if (connection->socket >= 0)
        close(connection->socket);
    connection->socket = -1;
}

void connection_free(Connection *connection)
{
    connection_close(connection);
    g_string_free(connection->request, true);
    g_string_free(connection->received, true);
}
