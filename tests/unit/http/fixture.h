/* A server of the tests' own on a loopback port, in the same loop as the tests that call it. */
#pragma once

#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/http/client.h"
#include "common/http/server.h"
#include "common/runtime/task.h"

enum {
    FIXTURE_MAX_REQUESTS = 4
};

/* GET /hold and POST /internal/hold wait here. */
extern Waiters held;
extern size_t held_count;
void wait_until_held(size_t count);

const char *url_of(const char *path);

/* Fails the test if there is no answer. */
HttpReply ask(const char *method, const char *path, const char *body, const Pair *headers);
#define HEADERS(...) ((const Pair[]){__VA_ARGS__, {0}})

/* Sends these very bytes, and gives all that comes back until the server closes. */
const char *ask_raw(const char *request);

/* Runs `tests`, which gives cmocka's result, in a task and with the server started. */
int run_with_server(int (*tests)(void));
