/* Drives the home's supervisord, which restarts any process that dies, over XML-RPC. */
#pragma once

#include "tools/pazar/stack/process.h"

typedef struct ProcessState {
    const char *instance;
    /* Supervisor's word, such as RUNNING, BACKOFF or STOPPED. */
    const char *state;
    /* 0 when there is no process just now. */
    int64_t pid;
    /* Changes each time that it is started. */
    int64_t started_at;
} ProcessState;

bool supervisor_is_running(void);

/* A problem that says how to start the stack, unless it runs. */
const Problem *supervisor_require(void);

/* Starts supervisord if need be, and tells it of processes_all(). None is started or stopped. */
const Problem *supervisor_prepare(void);

/* Ends with {0}. */
const Problem *supervisor_states(const ProcessState **states);

/* STOPPED for one that is not listed. */
ProcessState state_of(const ProcessState *states, const char *instance);

/* These do not wait. Starting what runs, or stopping what does not, is no problem. */
const Problem *supervisor_start(const char *instance);
const Problem *supervisor_stop(const char *instance);
const Problem *supervisor_signal(const char *instance, const char *signal);

/* Returns when supervisord has gone. */
const Problem *supervisor_shut_down(void);
