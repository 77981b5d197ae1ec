/* The HTTP client. Connections are kept and shared. Calls wait, so they need a task. */
#pragma once

#include "common/codec/codec.h"

typedef struct HttpCall {
    const char *method;
    const char *url;
    const Pair *headers; /* ends with {0}; may be NULL */
    const char *bearer;
    const char *content_type;
    Bytes body;
    /* 30 s unless given. Cut short by the scope's deadline. */
    int64_t timeout_ms;
    /* Refuses, with 422 `private_address`, to connect to anything but a public address. */
    bool public_only;
    /* Ignores the environment's proxies, as `public_only` and calls to loopback always do. */
    bool direct;
    /* A PEM file of the authorities to trust, in place of the system's. May be NULL or empty. */
    const char *ca_file;
    /* 16 MiB unless given. Past it, 502 `reply_too_large`, with the answer's status filled in. */
    size_t max_reply;
} HttpCall;

typedef struct HttpReply {
    int status;
    Bytes body; /* followed by a NUL */
    Pair *headers;
    size_t n_headers;
} HttpReply;

/*
 * Any answer is a success, whatever its status. No answer is a 503, after which the call may or
 * may not have had its effect. Redirects are not followed. If a kept connection closes without
 * a byte of answer, the call is sent again on another, so it must be safe to repeat.
 */
const Problem *http_send(const HttpCall *call, HttpReply *answer);

/* NULL when it is absent. */
const char *http_reply_header(const HttpReply *answer, const char *name);

/* The wait that its Retry-After asks for in seconds, up to a day, or 0. */
int64_t http_retry_after_ms(const HttpReply *answer);
