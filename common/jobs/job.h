/*
 * Jobs make the outside calls that must not happen inside a transaction. A decision asks for one
 * with change_schedule. It runs at least once, on one replica at a time, under the ids of
 * whatever scheduled it.
 */
#pragma once

#include "common/base/problem.h"
#include "common/codec/message.h"

typedef struct Job {
    const char *key;
    void *input; /* of the kind's type; NULL if it has none */
    /* How many runs have failed. */
    int64_t failures;
} Job;

typedef struct JobKind {
    const char *name;
    /*
     * Runs in a task with a deadline of a minute. NULL finishes the job. A transient problem
     * repeats it, without end, after its `retry_after_ms` or else a growing pause. Any other
     * problem parks it as a dead letter.
     */
    const Problem *(*run)(const Job *job);
    const MessageType *input;
    /* How many one replica runs at once. 64 unless given. */
    size_t concurrency;
} JobKind;
