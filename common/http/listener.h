/* The socket work that libmicrohttpd leaves to us. */
#pragma once

#include "common/base/problem.h"

/* `address` is host:port, with an IPv6 host in brackets. The socket does not block. */
const Problem *listener_open(const char *address, int *listener);

/* A Unix socket, which takes the place of whatever is at `path`. */
const Problem *listener_open_file(const char *path, int *listener);

int listener_port(int listener);

/*
 * Call it before closing a socket whose peer is still sending. Closing on unread data resets the
 * connection, and the peer would lose our answer; this reads on in the background for a moment.
 */
void socket_linger(int descriptor);
