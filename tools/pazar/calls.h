/*
 * Calls to a running stack, in JSON. `body` may be NULL, and so may `answer`, which lives in the
 * current scope. An answer outside 2xx comes back as the problem that it holds.
 */
#pragma once

#include <jansson.h>

#include "common/http/client.h"
#include "tools/pazar/stack/process.h"

/* Through the gateway, with the admin token on /admin paths. */
const Problem *gateway_call(const char *method, const char *path, const json_t *body,
                            json_t **answer);

/* The same for other bodies, headers or timeouts. The `url` of the call is a path. */
const Problem *gateway_send(HttpCall call, HttpReply *reply);

/*
 * Straight to one of processes_named(service), with the admin token on /admin paths and the
 * service token on others.
 */
const Problem *replica_call(const Process *replica, const char *method, const char *path,
                            const json_t *body, json_t **answer);

/* To the first replica of the service that can answer. */
const Problem *service_call(const char *service, const char *method, const char *path,
                            const json_t *body, json_t **answer);

/* To the trace service. With STAFF_TOKEN set, it is made, and recorded, in that token's name. */
const Problem *staff_call(const char *method, const char *path, const json_t *body,
                          json_t **answer);

/* Gives the last page, with the items of all pages. `path` has a query. */
const Problem *staff_list(const char *path, json_t **page);
