#pragma once

#include <netdb.h>

#include "tools/engine/tally.h"
#include "tools/load/scenario.h"

typedef struct Plan {
    const struct addrinfo *address;
    Scenario scenario;
    int connections;
    /* It ends at whichever comes first. 0 is no bound. */
    double seconds;
    int64_t requests;
    /* Requests a second, whatever the answers do. 0 sends each as soon as the last is answered. */
    double rate;
    double timeout_seconds;
} Plan;

const Problem *run_plan(const Plan *plan, Tally *tally);
