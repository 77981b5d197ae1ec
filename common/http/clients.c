/*
 * Keeps slow and idle clients from holding the connections. Whenever it is a client's move, its
 * connection stands in one line. It is cut when its time is up, or when it is first in line and a
 * newcomer needs the room. libmicrohttpd's own timeout would begin again with every byte.
 */
#include <sys/socket.h>

#include "common/http/exchange.h"
#include "common/observe/metrics.h"

enum {
    /* Longer than the gateway keeps a connection, so that it never sends on one that we close. */
    IDLE_SECONDS = 120,
};

typedef struct Client {
    GList place;
    int socket;
    /* Counted down, so that a stall of our own is not held against the client. */
    int64_t seconds_left;
    bool is_in_line;
    bool is_cut;
} Client;

static Metric cuts = {
    .name = "pazar_http_connections_cut_total",
    .help = "Connections closed because the client's time was up, or to make room.",
    .labels = {"cause"},
};

static GQueue line = G_QUEUE_INIT;
static size_t connected;

static void leave_line(Client *client)
{
    if (client->is_in_line)
        g_queue_unlink(&line, &client->place);
    client->is_in_line = false;
}

static void join_line(Client *client, int64_t seconds)
{
    leave_line(client);
    if (client->is_cut)
        return;
    client->seconds_left = seconds;
    client->is_in_line = true;
    g_queue_push_tail_link(&line, &client->place);
}

/* libmicrohttpd sees the hang-up, and closes the connection as it would any other. */
static void cut(Client *client, const char *cause)
{
    leave_line(client);
    client->is_cut = true;
    connected--;
    shutdown(client->socket, SHUT_RDWR);
    metric_count(&cuts, LABELS(cause), 1);
}

static Client *welcome(struct MHD_Connection *connection)
{
    if (connected >= server_room() && line.head)
        cut(line.head->data, "room");

    Client *client = g_new0(Client, 1);
    client->place.data = client;
    client->socket =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd;
    connected++;
    join_line(client, IDLE_SECONDS);
    return client;
}

void clients_notice(void *, struct MHD_Connection *connection, void **context,
                    enum MHD_ConnectionNotificationCode news)
{
    if (news == MHD_CONNECTION_NOTIFY_STARTED) {
        *context = welcome(connection);
        return;
    }
    Client *client = g_steal_pointer(context);
    leave_line(client);
    if (!client->is_cut)
        connected--;
    g_free(client);
}

void client_enter_phase(struct MHD_Connection *connection, ClientPhase phase)
{
    Client *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    if (!client)
        return;

    int64_t timeout_ms = server_options()->request_timeout_ms;
    if (phase == CLIENT_WAITS)
        leave_line(client);
    else if (phase == CLIENT_TRANSFERS && timeout_ms > 0)
        join_line(client, timeout_ms / SECONDS + 1);
    else
        join_line(client, IDLE_SECONDS);
}

void clients_pass_second(void)
{
    for (GList *place = line.head; place;) {
        Client *client = place->data;
        place = place->next;
        if (--client->seconds_left <= 0)
            cut(client, "timeout");
    }
}
