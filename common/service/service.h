/*
 * A service's main.c fills in this table of contents, and service_main does the rest: settings,
 * migrations, the store, relay, consumer and jobs, /healthz, /readyz and /metrics, and draining
 * on SIGTERM. The name, version and stores come from the manifest.ini beside main.c.
 */
#pragma once

#include "common/base/settings.h"
#include "common/events/event.h"
#include "common/http/server.h"
#include "common/jobs/job.h"
#include "common/runtime/worker.h"

/* Any part may be left out. */
typedef struct Service {
    const Route *routes;
    const Subscription *subscriptions;
    /* On its first start the service skips the events that came before, if this is set. */
    bool starts_now;
    const JobKind *const *jobs; /* ends with NULL */
    const Chore *chores;
    const Setting *const *settings; /* ends with NULL */
    /*
     * Runs after the migrations and before any work, even in a replica that stands by for a deploy.
     * Its scope lasts. A problem ends the process.
     */
    const Problem *(*start)(void);
} Service;

#define JOBS(...) ((const JobKind *const[]){__VA_ARGS__, NULL})
#define SETTINGS(...) ((const Setting *const[]){__VA_ARGS__, NULL})

/* Also answers --help and --version, and in JSON --routes and --describe. */
int service_main(const Service *service, int argc, char **argv);

const char *admin_token(void);

/* The credential for calls to other services. */
const char *service_token(void);
