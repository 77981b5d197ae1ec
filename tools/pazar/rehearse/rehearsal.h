/* A normal day, the crowd without its orders, the wall, and then perhaps a climb. */
#pragma once

#include "tools/pazar/rehearse/providers.h"
#include "tools/pazar/rehearse/review.h"

typedef struct Rehearsal {
    Script script;
    Casting casting;
    double rate;
    double seconds;
    double normal_rate;
    double normal_seconds;
    /* The climb multiplies the rate by `step` up to `top_rate`, which is 0 for no climb. */
    double step;
    double top_rate;
    int connections;
    Limits limits;
    bool allows_webhooks;
    /* NULL leaves the sandbox as it is. */
    Imitation *imitation;
} Rehearsal;

/* Ctrl-C ends it early, and is no problem. The review holds the stages that were played. */
const Problem *rehearsal_run(Rehearsal *rehearsal, Review *review);
