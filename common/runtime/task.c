#include "common/runtime/task.h"

#include <glib.h>

#include "common/runtime/coroutine.h"
#include "common/runtime/loop.h"

enum {
    MAX_SPARE_TASKS = 1024
};

typedef struct Task {
    Coroutine *coroutine;
    TaskBody *body; /* NULL once it has returned */
    void *argument;
    TaskGroup *group;
    Scope own_scope;
    Scope *scope;
    uv_timer_t timer;
    bool timed_out;
    /* A task that is not running is in one list: of waiters, of the ready or of the spare. */
    Waiters *list;
    struct Task *before;
    struct Task *after;
} Task;

static Task *running;
static Waiters ready;
static Waiters spare;
static size_t spare_count;
/* Active while tasks are ready, which keeps the loop from sleeping. */
static uv_idle_t scheduler;

static void join(Waiters *list, Task *task)
{
    task->list = list;
    task->before = list->last;
    task->after = NULL;
    *(list->last ? &list->last->after : &list->first) = task;
    list->last = task;
}

static Task *leave(Task *task)
{
    *(task->before ? &task->before->after : &task->list->first) = task->after;
    *(task->after ? &task->after->before : &task->list->last) = task->before;
    return task;
}

static void run_bodies(void *argument)
{
    for (Task *task = argument;; coroutine_yield()) {
        g_assert(task->body);
        task->body(task->argument);
        g_assert(scope_current() == &task->own_scope);
        arena_free(task->own_scope.arena);
        task->body = NULL;
        if (task->group && --task->group->running == 0)
            wake_all(&task->group->idle);
    }
}

static Task *take_task(void)
{
    if (spare.last) {
        spare_count--;
        return leave(spare.last);
    }
    Task *task = g_new0(Task, 1);
    task->coroutine = coroutine_new(run_bodies, task);
    uv_timer_init(runtime_loop(), &task->timer);
    task->timer.data = task;
    return task;
}

static void retire(Task *task)
{
    if (spare_count < MAX_SPARE_TASKS) {
        spare_count++;
        join(&spare, task);
        return;
    }
    coroutine_free(task->coroutine);
    uv_close((uv_handle_t *)&task->timer, free_handle_data);
}

static void resume(Task *task)
{
    Task *resumer = running;
    Scope *resumer_scope = scope_switch(task->scope);
    running = task;
    coroutine_resume(task->coroutine);
    running = resumer;
    task->scope = scope_switch(resumer_scope);
    if (!task->body)
        retire(task);
}

void group_start(TaskGroup *group, TaskBody *body, void *argument)
{
    Task *task = take_task();
    task->body = body;
    task->argument = argument;
    task->group = group;
    task->own_scope = (Scope){arena_new(), scope_current()->trace, .deadline = NO_DEADLINE};
    task->scope = &task->own_scope;
    if (group)
        group->running++;
    resume(task);
}

void task_start(TaskBody *body, void *argument)
{
    group_start(NULL, body, argument);
}

bool group_wait(TaskGroup *group, Deadline deadline)
{
    while (group->running && task_wait(&group->idle, deadline)) {
    }
    return group->running == 0;
}

static void run_ready_tasks(uv_idle_t *handle)
{
    while (ready.first)
        resume(leave(ready.first));
    uv_idle_stop(handle);
}

static void make_ready(Task *task, bool timed_out)
{
    if (!scheduler.loop)
        uv_idle_init(runtime_loop(), &scheduler);
    uv_idle_start(&scheduler, run_ready_tasks);
    uv_timer_stop(&task->timer);
    task->timed_out = timed_out;
    join(&ready, leave(task));
}

static void time_out(uv_timer_t *timer)
{
    make_ready(timer->data, true);
}

bool task_wait(Waiters *waiters, Deadline deadline)
{
    Task *task = running;
    g_assert(task);
    join(waiters, task);
    if (deadline != NO_DEADLINE) {
        uv_update_time(runtime_loop());
        uv_timer_start(&task->timer, time_out, deadline_left(deadline), 0);
    }
    coroutine_yield();
    return !task->timed_out;
}

void wake_one(Waiters *waiters)
{
    if (waiters->first)
        make_ready(waiters->first, false);
}

void wake_all(Waiters *waiters)
{
    while (waiters->first)
        make_ready(waiters->first, false);
}

void task_sleep(int64_t milliseconds)
{
    Waiters nobody = {0};
    task_wait(&nobody, deadline_in(milliseconds));
}
