/* Calls to another service's /internal routes, in protobuf, behind a breaker. */
#pragma once

#include "common/codec/message.h"
#include "common/http/breaker.h"

typedef struct Peer {
    const char *url;
    const char *token;
    int64_t timeout_ms;
    Breaker breaker;
} Peer;

/*
 * POSTs `request`, or GETs if it is NULL, with the scope's ids and the time that is left, which
 * becomes the deadline of the peer's handler. `answer` is the address of a struct pointer, or NULL
 * to ignore it. The peer's problem comes back as it is. After a transient one the outcome is
 * unknown.
 */
const Problem *peer_call(Peer *peer, const char *path, const void *request,
                         const MessageType *answer_type, void *answer);
