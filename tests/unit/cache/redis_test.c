#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>
#include <signal.h>

#include "common/runtime/task.h"
#include "tests/unit/cache/server.h"

static Redis redis = {.name = "test-url", .timeout_ms = SECONDS};

static const RedisReply *ask(Words command)
{
    const RedisReply *reply = NULL;
    assert_null(redis_run(&redis, command, &reply));
    return reply;
}

static void values_are_binary_and_of_any_size(void **)
{
    size_t size = (size_t)8 << 20;
    char *value = NEW_ARRAY(char, size);
    value[size - 1] = 'x';
    Words set = WORDS("SET", "test:large");
    words_add(&set, (Bytes){value, size});
    ask(set);

    const RedisReply *both = ask(WORDS("MGET", "test:large", "test:absent"));
    assert_true(bytes_equal(redis_bytes(&both->items[0]), (Bytes){value, size}));
    assert_true(both->items[1].is_nil);
}

static void count_once(void *argument)
{
    const RedisReply *reply = NULL;
    if (!redis_run(&redis, WORDS("INCR", "test:counter"), &reply))
        *(int64_t *)argument = reply->integer;
}

static void commands_keep_the_order_of_the_calls(void **)
{
    int64_t counts[200] = {0};
    TaskGroup group = {0};
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        group_start(&group, count_once, &counts[i]);
    group_wait(&group, NO_DEADLINE);
    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(counts[i], i + 1);
}

static void a_late_reply_does_not_reach_the_next_caller(void **)
{
    Scope hurried;
    scope_enter(&hurried);
    hurried.deadline = deadline_in(1);
    server_signal(SIGSTOP);
    bool gave_up = problem_is_transient(redis_run(&redis, WORDS("ECHO", "first"), NULL));
    server_signal(SIGCONT);
    scope_leave(&hurried);

    assert_true(gave_up);
    assert_string_equal(ask(WORDS("ECHO", "second"))->text, "second");
}

static void a_refusal_is_not_an_outage(void **)
{
    assert_int_equal(redis_run(&redis, WORDS("GET", "other:key"), NULL)->status, 500);
    assert_true(redis_is_up(&redis));
}

static int64_t doubled(const char *number)
{
    static Script script = {.source = "return ARGV[1] * 2"};
    const RedisReply *reply = NULL;
    assert_null(redis_eval(&redis, &script, 0, WORDS(number), &reply));
    return reply->integer;
}

static void scripts_outlast_a_flush_and_a_restart(void **)
{
    assert_int_equal(doubled("1"), 2);
    ask(WORDS("SCRIPT", "FLUSH"));
    assert_int_equal(doubled("2"), 4);

    server_stop_redis();
    assert_true(problem_is_transient(redis_run(&redis, WORDS("PING"), NULL)));
    server_start_redis();
    wait_until_up(&redis);
    assert_int_equal(doubled("3"), 6);
}

static void a_frozen_server_is_taken_to_be_down(void **)
{
    server_signal(SIGSTOP);
    bool failed = problem_is_transient(redis_run(&redis, WORDS("PING"), NULL));
    bool is_up = redis_is_up(&redis);
    server_signal(SIGCONT);

    assert_true(failed);
    assert_false(is_up);
    wait_until_up(&redis);
    assert_string_equal(ask(WORDS("PING"))->text, "PONG");
}

static void a_malformed_url_is_named_but_not_shown(void **)
{
    const char *urls[] = {"", "http://user:hunter2@host", "redis://user:hunter2@", "redis://h/x"};
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        const Problem *problem = redis_open(&(Redis){.name = "test-url", .url = urls[i]});
        assert_string_equal(problem->detail,
                            "test-url must look like redis://user:password@host:port.");
    }
}

static int run(void)
{
    redis.url = server_url();
    redis_open(&redis);
    wait_until_up(&redis);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_are_binary_and_of_any_size),
        cmocka_unit_test(commands_keep_the_order_of_the_calls),
        cmocka_unit_test(a_late_reply_does_not_reach_the_next_caller),
        cmocka_unit_test(a_refusal_is_not_an_outage),
        cmocka_unit_test(scripts_outlast_a_flush_and_a_restart),
        cmocka_unit_test(a_frozen_server_is_taken_to_be_down),
        cmocka_unit_test(a_malformed_url_is_named_but_not_shown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void)
{
    return run_with_server(run);
}
