/*
 * Sends HTTP/1.1 requests over many kept-alive connections, called clients, at one send and one
 * receive each. It blocks, and uses no scope, so it may run on a thread of its own.
 */
#pragma once

#include <glib.h>
#include <netdb.h>
#include <stdatomic.h>

#include "tools/engine/response.h"

typedef struct Engine Engine;

typedef struct Outcome {
    /* NULL if no answer came. */
    const Response *response;
    bool timed_out;
    /* Seconds from when it was due, until its end and until it was sent. */
    double latency;
    double lateness;
} Outcome;

/* What a client does after an answer. */
typedef enum Sequel {
    SEQUEL_QUEUE,
    /* It sends again at once, even if time is up. */
    SEQUEL_CONTINUE,
    SEQUEL_RETIRE,
} Sequel;

/* Put it first in a struct that holds what the functions need. Requests count from 0. */
typedef struct Traffic Traffic;
struct Traffic {
    /* No request starts once either is used up. */
    int64_t quota;
    double seconds;
    /* In seconds from the start. Without it, a request is due whenever a client is free. */
    double (*due)(Traffic *traffic, int64_t number);
    /* Replaces `request`. False stops the traffic. */
    bool (*write)(Traffic *traffic, size_t client, int64_t number, GString *request);
    Sequel (*note)(Traffic *traffic, size_t client, const Outcome *outcome);
    /* Any thread may set it. Requests under way are still awaited. */
    atomic_bool is_stopped;
};

/* It ends with the current scope. NULL if this user may not open that many sockets. */
Engine *engine_new(const struct addrinfo *address, int n_clients, double timeout_seconds);

/* Returns how many requests it started. Connections stay open for the next run. */
int64_t engine_run(Engine *engine, Traffic *traffic);
