/* Tells where a URL or an address leads. Nothing here resolves a name or connects. */
#pragma once

#include <sys/socket.h>

/* False for loopback, private, link-local, multicast and reserved addresses, in any spelling. */
bool address_is_public(const struct sockaddr *address);

/*
 * What one subscriber has: an IPv4 address, or an IPv6 /64, in hex. It is "" for a loopback or
 * private address, and for a `host` that is no bare address.
 */
const char *address_network(const struct sockaddr *address);
const char *host_network(const char *host);

/* The host that a call would use, with an IPv6 address in brackets. NULL if it is no URL. */
const char *url_host(const char *url);

bool host_is_loopback(const char *host);

/* True if its spelling alone shows that it is not public. */
bool host_is_private(const char *host);
