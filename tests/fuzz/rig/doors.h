/* The ways in which bytes reach a service. */
#pragma once

#include "common/events/feed.h"
#include "common/http/server.h"

/* Either one type of event on one of a feed's topics, or a route. */
typedef struct Door {
    const Feed *feed;
    const char *topic;
    const MessageType *type;
    const Route *route;
} Door;

/*
 * An event is a line for its key, and its payload. A request is a line for each {name} of the
 * path, one for the query, one for the bearer token, and its body.
 */
void door_send(const Door *door, Bytes content);

/* Content that is likely to be decoded. */
Bytes door_invent(const Door *door, Bytes choices);

/* A request with this body and one header. It has no route. */
Request *request_with(const char *header, const char *value, Bytes body);
