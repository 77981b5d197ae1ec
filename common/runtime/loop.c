#include "common/runtime/loop.h"

#include <glib.h>
#include <signal.h>

uv_loop_t *runtime_loop(void)
{
    return uv_default_loop();
}

void free_handle_data(uv_handle_t *handle)
{
    g_free(handle->data);
}

typedef struct Call {
    TaskBody *body;
    void *argument;
    Waiters done;
} Call;

static void run_then_stop(void *argument)
{
    Call *call = argument;
    call->body(call->argument);
    call->body = NULL;
    uv_stop(runtime_loop());
}

void runtime_run(TaskBody *body, void *argument)
{
    signal(SIGPIPE, SIG_IGN);
    Call call = {.body = body, .argument = argument};
    task_start(run_then_stop, &call);
    uv_run(runtime_loop(), UV_RUN_DEFAULT);
    if (call.body)
        g_error("the first task waits for something that cannot happen");
}

static void do_work(uv_work_t *work)
{
    const Call *call = work->data;
    call->body(call->argument);
}

static void finish_work(uv_work_t *work, int)
{
    Call *call = work->data;
    wake_all(&call->done);
}

void task_offload(TaskBody *work, void *argument)
{
    Call call = {.body = work, .argument = argument};
    uv_work_t request = {.data = &call};
    uv_queue_work(runtime_loop(), &request, do_work, finish_work);
    task_wait(&call.done, NO_DEADLINE);
}

static Waiters stop_waiters;

static void on_stop_signal(uv_signal_t *, int)
{
    wake_all(&stop_waiters);
}

void task_wait_for_stop_signal(void)
{
    static const int numbers[] = {SIGTERM, SIGINT};
    static uv_signal_t handles[COUNT_OF(numbers)];

    for (size_t i = 0; i < COUNT_OF(numbers) && !handles[i].loop; i++) {
        uv_signal_init(runtime_loop(), &handles[i]);
        uv_signal_start(&handles[i], on_stop_signal, numbers[i]);
    }
    task_wait(&stop_waiters, NO_DEADLINE);
}
