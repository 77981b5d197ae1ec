/*
 * Tasks are coroutines on the process's one event loop. A task runs until it waits, so there are
 * no locks; but anything shared may have changed after a call that waits. Nothing is cancelled:
 * every wait has a deadline instead. A task has a scope of its own, and 256 KiB of stack.
 */
#pragma once

#include "common/base/scope.h"

typedef void TaskBody(void *argument);

/* Runs `body` as the first task, and the loop until it returns. */
void runtime_run(TaskBody *body, void *argument);

/*
 * Runs `body` at once, up to its first wait, and then returns. The task starts with the caller's
 * ids and no deadline. `argument` must outlive its use, so copy from it before waiting.
 */
void task_start(TaskBody *body, void *argument);

/* Tasks that wait for the same thing, first come first. Start with {0}. */
typedef struct Waiters {
    struct Task *first;
    struct Task *last;
} Waiters;

/* Returns false if the deadline came before a wake. */
bool task_wait(Waiters *waiters, Deadline deadline);

/* The woken run after the caller next waits. These may be called from a loop callback. */
void wake_one(Waiters *waiters);
void wake_all(Waiters *waiters);

void task_sleep(int64_t milliseconds);

/* Tasks that their starter waits for, so they may use its memory. Start with {0}. */
typedef struct TaskGroup {
    size_t running;
    Waiters idle;
} TaskGroup;

void group_start(TaskGroup *group, TaskBody *body, void *argument);

/* Returns false if some still run at the deadline. */
bool group_wait(TaskGroup *group, Deadline deadline);

/* Runs `work` on another thread and waits for it. It must not use a scope. */
void task_offload(TaskBody *work, void *argument);

/* Waits for SIGTERM or SIGINT. */
void task_wait_for_stop_signal(void);
