#include <glib.h>

#include "common/runtime/loop.h"

struct Watch {
    uv_poll_t poll;
    /* What the loop listens for. It stays on between waits, which saves two system calls each. */
    int events;
    Waiters waiter;
};

Watch *watch_new(int descriptor)
{
    Watch *watch = g_new0(Watch, 1);
    int error = uv_poll_init(runtime_loop(), &watch->poll, descriptor);
    if (error)
        g_error("cannot watch a descriptor: %s", uv_strerror(error));
    watch->poll.data = watch;
    return watch;
}

void watch_free(Watch *watch)
{
    uv_close((uv_handle_t *)&watch->poll, free_handle_data);
}

static void on_ready(uv_poll_t *poll, int status, int)
{
    Watch *watch = poll->data;
    if (status < 0 || !watch->waiter.first) {
        uv_poll_stop(poll);
        watch->events = 0;
    }
    wake_one(&watch->waiter);
}

bool watch_wait(Watch *watch, int events, Deadline deadline)
{
    if (watch->events != events) {
        uv_poll_start(&watch->poll, events, on_ready);
        watch->events = events;
    }
    return task_wait(&watch->waiter, deadline);
}

void watch_interrupt(Watch *watch)
{
    wake_one(&watch->waiter);
}
