/* One request and its answer, as the server's own files see them. Services use server.h. */
#pragma once

#include <glib.h>
#include <microhttpd.h>

#include "common/http/server.h"

#define PROTOBUF_TYPE "application/x-protobuf"
/* The milliseconds for which a calling service will still wait. */
#define TIME_LEFT_HEADER "Pazar-Time-Left"

typedef struct Pairs {
    Pair *items;
    size_t count;
} Pairs;

typedef struct Answer {
    int status;
    const char *content_type;
    Bytes body;
    Pairs headers;
    bool withheld;
} Answer;

typedef struct Exchange {
    Request request; /* first, so that a handler's Request leads back here */
    struct MHD_Connection *connection;
    double started_at;
    /* Found from the headers alone, so that the body is never stored. */
    const Problem *refusal;
    GString *body;

    /* These live in the task's scope. */
    Pairs parameters;
    Pairs query;
    Answer answer;
    bool speaks_protobuf;

    /* What outlives the task. NULL closes the connection. */
    struct MHD_Response *response;
    bool suspended;
    bool finished;
    bool body_unread;
    char target[];
} Exchange;

static inline Exchange *exchange_of(const Request *request)
{
    return (Exchange *)request;
}

/* server.c */
const ServerOptions *server_options(void);
bool server_is_draining(void);
void server_resume(struct MHD_Connection *connection);
/* How many connections it keeps. */
size_t server_room(void);

/* clients.c */
typedef enum ClientPhase {
    CLIENT_IDLES,
    /* It sends a request, or reads an answer. */
    CLIENT_TRANSFERS,
    CLIENT_WAITS,
} ClientPhase;

void clients_notice(void *unused, struct MHD_Connection *connection, void **context,
                    enum MHD_ConnectionNotificationCode news);
void client_enter_phase(struct MHD_Connection *connection, ClientPhase phase);
void clients_pass_second(void);

/* exchange.c: libmicrohttpd's callbacks, in the order in which it calls them. */
void *exchange_open(void *unused, const char *target, struct MHD_Connection *connection);
enum MHD_Result exchange_advance(void *unused, struct MHD_Connection *connection, const char *path,
                                 const char *method, const char *version, const char *upload,
                                 size_t *upload_size, void **context);
void exchange_close(void *unused, struct MHD_Connection *connection, void **context,
                    enum MHD_RequestTerminationCode reason);
size_t exchanges_open(void);

/* screening.c. The problems are static, as there is no scope yet. */
extern const Problem body_too_large;
extern const Problem server_overloaded;
const Problem *screening_check(const Request *request);
/* The rest of an /admin route's check, which may wait. It sets the scope's `staff`. */
const Problem *screening_name_staff(const Request *request);
size_t screening_max_body(const Request *request);
bool screening_has_room(const Request *request, size_t in_flight);

/* serve.c: fills in `response`. It runs in the request's task. */
void exchange_serve(Exchange *exchange);

/* request.c: fills in the parameters, the query and the input. */
const Problem *request_decode(Request *request);

/* reply.c */
void reply_problem(Request *request, const Problem *problem);
struct MHD_Response *reply_finish(Request *request);

/* cors.c */
void cors_add_headers(Request *request);
void cors_answer_preflight(Request *request, const char *methods);
