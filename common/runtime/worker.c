#include "common/runtime/worker.h"

#include <glib.h>

#include "common/observe/log.h"

static TaskGroup workers;
static Waiters sleepers;
static bool stopping;

typedef struct Worker {
    TaskBody *body;
    void *argument;
} Worker;

/* Of Worker. NULL unless they are held. */
static GArray *held;

void worker_start_even_if_held(TaskBody *body, void *argument)
{
    group_start(&workers, body, argument);
}

void worker_start(TaskBody *body, void *argument)
{
    if (held)
        g_array_append_vals(held, &(Worker){body, argument}, 1);
    else
        worker_start_even_if_held(body, argument);
}

void workers_hold(void)
{
    held = g_array_new(false, false, sizeof(Worker));
}

void workers_release(void)
{
    g_autoptr(GArray) waiting = g_steal_pointer(&held);
    for (guint i = 0; i < waiting->len; i++) {
        Worker worker = g_array_index(waiting, Worker, i);
        worker_start(worker.body, worker.argument);
    }
}

bool workers_are_held(void)
{
    return held != NULL;
}

bool workers_stopping(void)
{
    return stopping;
}

bool worker_sleep(int64_t milliseconds)
{
    if (!stopping)
        task_wait(&sleepers, deadline_in(milliseconds));
    return !stopping;
}

bool workers_stop(Deadline deadline)
{
    stopping = true;
    wake_all(&sleepers);
    return group_wait(&workers, deadline);
}

static void repeat_chore(void *argument)
{
    const Chore *chore = argument;
    /* The first run comes soon, so that a process that restarts often still does its chores. */
    for (int64_t pause = MIN(chore->interval_ms, 5 * SECONDS); worker_sleep(pause);
         pause = chore->interval_ms) {
        Scope turn;
        scope_enter(&turn);
        turn.deadline = deadline_in(1 * MINUTES);
        turn.trace = trace_from(NULL, NULL, NULL, NULL);
        turn.trace.joins_lineage = true;
        const Problem *problem = chore->run();
        if (problem)
            log_warning("The chore %s failed: %s", chore->name, problem->detail);
        scope_leave(&turn);
    }
}

void chores_start(const Chore *chores)
{
    for (; chores && chores->name; chores++)
        worker_start(repeat_chore, (void *)chores);
}

int64_t backoff_ms(int64_t failures, int64_t first_ms, int64_t longest_ms)
{
    int64_t pause = MIN(first_ms << CLAMP(failures - 1, 0, 24), longest_ms);
    return (int64_t)((double)pause * g_random_double_range(0.75, 1));
}
