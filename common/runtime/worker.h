/* Background loops that end when the process drains. */
#pragma once

#include "common/base/problem.h"
#include "common/runtime/task.h"

/* Starts a task that workers_stop waits for. It should return once workers_stopping is true. */
void worker_start(TaskBody *body, void *argument);

/* Workers that are started between these two begin only at the second. */
void workers_hold(void);
void workers_release(void);
bool workers_are_held(void);
void worker_start_even_if_held(TaskBody *body, void *argument);

bool workers_stopping(void);

/* Sleeps, but no longer than until the process drains. Returns false if it does. */
bool worker_sleep(int64_t milliseconds);

/* Returns false if some still run at the deadline. */
bool workers_stop(Deadline deadline);

/* Work that every replica repeats. A table ends with {0}. */
typedef struct Chore {
    const char *name;
    /* The pause after each run. */
    int64_t interval_ms;
    /* Runs in a new scope. A problem is logged. */
    const Problem *(*run)(void);
} Chore;

void chores_start(const Chore *chores);

/* A pause that doubles with each failure, from `first_ms` up to `longest_ms`, with jitter. */
int64_t backoff_ms(int64_t failures, int64_t first_ms, int64_t longest_ms);
