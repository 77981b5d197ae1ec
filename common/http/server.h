/*
 * The HTTP server. Each request runs as a task. Before a handler is called, the route's access
 * is checked and its input decoded; a problem that it returns is the answer.
 */
#pragma once

#include "common/codec/codec.h"

/* The scope's `staff` under the shop's admin token. */
#define ADMIN_NAME "admin"

typedef enum Access {
    ACCESS_PUBLIC,
    /* The handler checks request_bearer: a session or an order's token. */
    ACCESS_BUYER,
    /* The admin token or a staff token. The scope's `staff` says whose. */
    ACCESS_ADMIN,
    /* The service token. These routes are under /internal, which the gateway does not serve. */
    ACCESS_SERVICE,
    /* A provider's webhook. The handler checks the signature over `raw_body`. */
    ACCESS_SIGNED,
} Access;

typedef struct Request {
    const struct Route *route;
    const char *method;
    const char *path;
    /* The route's `takes`, checked: from the query of a GET or DELETE, and else from the body. */
    void *input;
    Bytes raw_body; /* followed by a NUL */
} Request;

typedef const Problem *Handler(Request *request);

/* A table ends with {0}. docs/openapi.yaml is made from these tables. */
typedef struct Route {
    const char *method;
    const char *path; /* such as /v1/orders/{id} */
    Access access;
    Handler *handle;
    const MessageType *takes;
    const MessageType *gives;
    /* Of a success. 200 unless given, or 204 if the handler makes no reply. */
    int status;
    /* One line for the API reference. */
    const char *summary;
    /* Refuses a request without a valid Idempotency-Key header. */
    bool needs_idempotency_key;
    /* 1 MiB unless given. */
    size_t max_body;
    /* Entered before the request is decoded. Without a place, the answer is 503. */
    struct Gate *gate;
    /*
     * Runs after the access check, but before the path, query and body are decoded. It returns
     * true if it has replied, as from a cache, and the handler is then skipped.
     */
    bool (*shortcut)(Request *request);
} Route;

/* A {name} of the route's path: decoded, UTF-8 without control characters, and not empty. */
const char *request_parameter(const Request *request, const char *name);

/* These give NULL when it is absent. */
const char *request_header(const Request *request, const char *name);
const char *request_query(const Request *request, const char *name);
const char *request_bearer(const Request *request);

/*
 * The client's IPv4 address or IPv6 /64, to count it by. It is "" when all that is known is a local
 * address, which may be a proxy's and stand for every buyer.
 */
const char *request_network(const Request *request);

/* The path and query as they were sent. */
const char *request_target(const Request *request);

/* Answers in JSON, or in protobuf if the request was. Returns NULL, to end a handler with. */
const Problem *reply(Request *request, const void *message);

/* `body` must live as long as the request's scope. */
const Problem *reply_bytes(Request *request, const char *content_type, Bytes body);

void reply_status(Request *request, int status);

/* Copies both. A header that holds a line break is left out. */
void reply_header(Request *request, const char *name, const char *value);

/* Closes the connection without an answer. */
const Problem *reply_nothing(Request *request);

typedef struct ServerOptions {
    const char *listen;         /* host:port */
    const char *socket_file;    /* a Unix socket to listen on as well; may be empty */
    const Route *const *tables; /* ends with NULL */
    const char *admin_token;
    const char *service_token;
    /*
     * Let others onto the /admin routes; may be NULL. The first runs before the body is read, and
     * must not wait. The second then gives the bearer's name, or a problem.
     */
    bool (*may_be_staff)(const char *token);
    const Problem *(*name_staff)(const char *token, const char **name);
    const char *cors_origins; /* separated by commas, or "*" */
    int64_t max_requests;     /* past this many in flight, the answer is 503 at once */
    /* The deadline of a request's scope. A client has as long to send it, and to read the answer.
     */
    int64_t request_timeout_ms;
} ServerOptions;

/* The texts and tables must last. A limit of 0 is no limit. */
const Problem *server_start(const ServerOptions *options);

/* Tells which port a `listen` with port 0 got. */
int server_port(void);

/* Stops accepting, and waits for the requests in flight. */
void server_drain(Deadline deadline);
