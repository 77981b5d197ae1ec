/*
 * Replaces a service's replicas, blue, with as many of another binary, green. Saving the home's
 * state is the one step that decides it. Wherever a switch is cut short the shop works, and
 * switch_settle later makes the processes agree with the state.
 */
#pragma once

#include "tools/pazar/deploy/binary.h"

typedef struct Switch {
    const char *service;
    Binary blue;
    Binary green;
    /* It does not depend on green's being warmed, or on Kafka. */
    bool is_rollback;
    /* How long green may take to become ready. */
    int64_t patience_ms;
    /* For the history: it went ahead in spite of this, or NULL. */
    const char *forced_past;
} Switch;

/* Checks that the stack runs the service, and settles it. */
const Problem *switch_prepare(const char *service);

/* Adds the outcome to the history, and prints it. After a problem, blue goes on. */
const Problem *switch_run(const Switch *plan);

/* Finishes or undoes a switch that was cut short. Call it before starting or stopping anything. */
const Problem *switch_settle(void);
