/* A kept-alive connection that carries one request at a time and never blocks. */
#pragma once

#include <glib.h>
#include <netdb.h>

#include "tools/engine/response.h"

typedef struct Connection {
    int socket; /* -1 while closed */
    GString *request;
    size_t sent;
    GString *received;
} Connection;

Connection connection_new(void);

/* Opens it if need be, with `owner` as the data of its events, and starts to send `request`. */
Progress connection_begin(Connection *connection, const struct addrinfo *address, int epoll,
                          void *owner);

/* Call it on each event. The response is good until the next request. */
Progress connection_continue(Connection *connection, Response *response);

void connection_close(Connection *connection);
void connection_free(Connection *connection);
