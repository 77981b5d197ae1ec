/* Runs libcurl's transfers on the event loop. */
#pragma once

#include <curl/curl.h>

#include "common/base/clock.h"

/* A set of kept connections. Transfers of different pools never share one. Start with {0}. */
typedef struct ConnectionPool {
    struct Multi *multi; /* private */
} ConnectionPool;

/* Sets libcurl up, once. */
void transfers_prepare(void);

/* A blank handle, to give back when its results have been read. */
CURL *transfer_take(void);
void transfer_give_back(CURL *handle);

/* Waits. The handle's callbacks run outside the task, so not in its scope. */
CURLcode transfer_run(ConnectionPool *pool, CURL *handle, Deadline deadline);
