#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/runtime/task.h"

/* cmocka's assertions jump, so the tasks only record what happened. */
static GString *story;
static Waiters door;

static void wait_at_door(void *name)
{
    bool was_woken = task_wait(&door, *(char *)name == 'b' ? deadline_in(1) : NO_DEADLINE);
    g_string_append_printf(story, "%s%s", (char *)name, was_woken ? "+" : "-");
}

static void three_wait_and_one_gives_up(void *)
{
    TaskGroup group = {0};
    group_start(&group, wait_at_door, "a");
    group_start(&group, wait_at_door, "b");
    group_start(&group, wait_at_door, "c");
    while (group.running == 3)
        task_sleep(1);
    g_string_append(story, group_wait(&group, deadline_in(1)) ? "!" : ".");
    wake_all(&door);
    group_wait(&group, NO_DEADLINE);
}

static void waiters_wake_in_order_and_time_out_alone(void **)
{
    story = g_string_new("");
    runtime_run(three_wait_and_one_gives_up, NULL);
    assert_string_equal(story->str, "b-.a+c+");
    g_string_free(story, true);
}

static void keep_own_scope(void *argument)
{
    size_t *intact = argument;
    const Scope *own = scope_current();
    Scope inner;
    scope_enter(&inner);
    const void **note = NEW(const void *);
    *note = own;
    task_sleep(1);
    *intact += scope_current() == &inner && *note == own;
    scope_leave(&inner);
}

static void start_a_crowd(void *intact)
{
    TaskGroup group = {0};
    for (int i = 0; i < 1500; i++)
        group_start(&group, keep_own_scope, intact);
    group_wait(&group, NO_DEADLINE);
}

static void more_tasks_than_the_pool_keeps_each_have_their_scope(void **)
{
    size_t intact = 0;
    runtime_run(start_a_crowd, &intact);
    runtime_run(start_a_crowd, &intact);
    assert_int_equal(intact, 3000);
}

static void note_thread(void *thread)
{
    *(pthread_t *)thread = pthread_self();
}

static void offload(void *thread)
{
    task_offload(note_thread, thread);
}

static void offloaded_work_leaves_the_loops_thread(void **)
{
    pthread_t thread = pthread_self();
    runtime_run(offload, &thread);
    assert_false(pthread_equal(thread, pthread_self()));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(waiters_wake_in_order_and_time_out_alone),
        cmocka_unit_test(more_tasks_than_the_pool_keeps_each_have_their_scope),
        cmocka_unit_test(offloaded_work_leaves_the_loops_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
