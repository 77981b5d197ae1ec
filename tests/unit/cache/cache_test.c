/* Two caches of one name share Redis and nothing else, so they stand for two replicas. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/base/secret.h"
#include "common/cache/remote.h"
#include "common/runtime/task.h"
#include "proto/shop.pb-c.h"
#include "tests/unit/cache/server.h"

/* It gives every key the same value, tagged with the key. */
static struct {
    const char *value;
    Time expires_at;
    const Problem *problem;
    bool is_slow;
    Waiters slow_loads;
    int calls;
    int keys;
} source;

static const Problem *load(CacheLoad *loads, size_t count)
{
    source.calls++;
    source.keys += (int)count;
    for (size_t i = 0; i < count; i++) {
        loads[i].value = source.value ? bytes_of(source.value) : (Bytes){0};
        loads[i].expires_at = source.expires_at;
        APPEND(&loads[i], tags, loads[i].key);
    }
    if (source.is_slow)
        task_wait(&source.slow_loads, NO_DEADLINE);
    return source.problem;
}

static const char *name;

static int begin_afresh(void **)
{
    memset(&source, 0, sizeof source);
    source.value = "old";
    name = id_new();
    return redis_run(&cache_redis, WORDS("FLUSHDB"), NULL) != NULL;
}

static Cache *replica(void)
{
    static Cache caches[64];
    static size_t used;
    assert_true(used < COUNT_OF(caches));
    Cache *cache = &caches[used++];
    *cache = (Cache){.name = name, .load = load};
    return cache;
}

static const char *get(Cache *cache, const char *key)
{
    CacheItem item = {.key = key};
    const Problem *problem = cache_get(cache, &item, 1);
    if (problem)
        return problem->code;
    return item.found ? text_from(item.value) : "absent";
}

static void drop(const char *tag)
{
    cache_drop(&tag, 1);
}

typedef struct Reader {
    Cache *cache;
    char saw[16];
} Reader;

static void read_key(void *argument)
{
    Reader *reader = argument;
    g_strlcpy(reader->saw, get(reader->cache, "key"), sizeof reader->saw);
}

static void start_slow_load(TaskGroup *group, Reader *reader)
{
    source.is_slow = true;
    group_start(group, read_key, reader);
    while (!source.slow_loads.first)
        task_sleep(1);
}

static void finish_slow_load(TaskGroup *group)
{
    source.is_slow = false;
    wake_all(&source.slow_loads);
    group_wait(group, NO_DEADLINE);
}

static void a_thousand_readers_share_one_load(void **)
{
    Cache *cache = replica();
    Reader *readers = NEW_ARRAY(Reader, 1000);
    TaskGroup group = {0};
    for (size_t i = 0; i < 1000; i++) {
        readers[i].cache = cache;
        group_start(&group, read_key, &readers[i]);
    }
    group_wait(&group, NO_DEADLINE);

    assert_int_equal(source.calls, 1);
    for (size_t i = 0; i < 1000; i++)
        assert_string_equal(readers[i].saw, "old");
}

static void another_replica_loads_only_what_redis_lacks(void **)
{
    get(replica(), "a");
    source.value = NULL;
    get(replica(), "b");

    source.value = "";
    CacheItem items[] = {{.key = "a"}, {.key = "b"}, {.key = "c"}, {.key = "d"}, {.key = "c"}};
    assert_null(cache_get(replica(), items, COUNT_OF(items)));
    assert_string_equal(text_from(items[0].value), "old");
    assert_false(items[1].found);
    assert_true(items[4].found);
    assert_int_equal(source.calls, 3);
    assert_int_equal(source.keys, 4);
    assert_string_equal(get(replica(), "c"), "");
}

static void caches_of_other_names_share_no_keys(void **)
{
    get(replica(), "key");
    source.value = "private";
    name = "accounts";
    assert_string_equal(get(replica(), "key"), "private");
}

static void a_drop_ends_only_the_values_with_its_tag(void **)
{
    Cache *cache = replica();
    get(cache, "a");
    get(cache, "b");
    source.value = "new";
    drop("a");
    assert_string_equal(get(cache, "a"), "new");
    assert_string_equal(get(replica(), "b"), "old");
    drop(CACHE_EVERYTHING);
    assert_string_equal(get(cache, "b"), "new");
}

static void a_slow_load_does_not_put_an_old_value_back(void **)
{
    Reader early = {.cache = replica()};
    Reader late = {.cache = early.cache};
    TaskGroup group = {0};
    start_slow_load(&group, &early);
    source.value = "new";
    drop("key");
    group_start(&group, read_key, &late);
    finish_slow_load(&group);

    assert_string_equal(late.saw, "new");
    assert_string_equal(get(early.cache, "key"), "new");
    assert_string_equal(get(replica(), "key"), "new");
}

static void nor_into_redis_when_it_has_not_heard_of_the_drop(void **)
{
    Reader unaware = {.cache = replica()};
    TaskGroup group = {0};
    start_slow_load(&group, &unaware);
    source.value = "new";
    assert_null(remote_drop((const char *[]){"key"}, 1));
    finish_slow_load(&group);

    assert_string_equal(get(replica(), "key"), "new");
}

static void an_evicted_tag_does_not_revive_its_values(void **)
{
    get(replica(), "key");
    source.value = "new";
    drop("key");
    assert_null(redis_run(&cache_redis, WORDS("DEL", "test:tag:key"), NULL));
    assert_string_equal(get(replica(), "key"), "new");
}

static void a_drop_that_redis_missed_is_made_before_the_next_read(void **)
{
    get(replica(), "key");
    redis_run(&cache_redis, WORDS("QUIT"), NULL);
    redis_run(&cache_redis, WORDS("PING"), NULL);
    assert_false(redis_is_up(&cache_redis));
    source.value = "new";
    drop("key");
    assert_string_equal(get(replica(), "key"), "new");

    wait_until_up(&cache_redis);
    assert_string_equal(get(replica(), "key"), "new");
}

static void a_value_ends_at_its_own_time(void **)
{
    Cache *cache = replica();
    Time boundary = source.expires_at = time_now() + 50;
    get(cache, "key");
    source.value = "new";
    source.expires_at = 0;
    while (time_now() < boundary)
        task_sleep(1);
    assert_string_equal(get(cache, "key"), "new");
}

static void a_failed_load_is_not_cached(void **)
{
    Cache *cache = replica();
    source.problem = problem_unavailable("Down.");
    assert_string_equal(get(cache, "key"), "unavailable");
    source.problem = NULL;
    assert_string_equal(get(cache, "key"), "old");
}

static void stale_values_are_served_only_on_request_and_in_an_outage(void **)
{
    Cache *cache = replica();
    get(cache, "key");
    drop("key");
    source.problem = problem_unavailable("Down.");
    assert_string_equal(get(cache, "key"), "unavailable");

    cache->serves_stale = true;
    CacheItem item = {.key = "key"};
    assert_null(cache_get(cache, &item, 1));
    assert_true(item.is_stale);
    assert_string_equal(text_from(item.value), "old");

    source.problem = problem_not_found("thing");
    assert_string_equal(get(cache, "key"), "not_found");
}

static void a_load_outlives_a_reader_who_gives_up(void **)
{
    Reader patient = {.cache = replica()};
    source.is_slow = true;
    Scope hurried;
    scope_enter(&hurried);
    hurried.deadline = deadline_in(1);
    bool gave_up = text_equal(get(patient.cache, text_copy("key")), "unavailable");
    scope_leave(&hurried);

    TaskGroup group = {0};
    start_slow_load(&group, &patient);
    finish_slow_load(&group);
    assert_true(gave_up);
    assert_string_equal(patient.saw, "old");
    assert_int_equal(source.calls, 1);
}

static void the_least_recently_used_go_first_but_answers_last(void **)
{
    Cache *cache = replica();
    cache->max_bytes = 4096;
    cache->type = &line__descriptor;
    source.value = "\x0a\x03MUG";
    CacheItem first = {.key = "first"};
    assert_null(cache_get(cache, &first, 1));
    for (int i = 0; i < 100; i++) {
        get(cache, "favourite");
        get(cache, text_format("%d", i));
    }
    assert_true(cache_peek(cache, &(CacheItem){.key = "favourite"}));
    assert_false(cache_peek(cache, &(CacheItem){.key = "first"}));
    assert_string_equal(((const Line *)first.message)->sku, "MUG");
}

static void many_keys_go_to_redis_and_come_back_in_parts(void **)
{
    enum {
        COUNT = 1201
    };
    CacheItem *items = NEW_ARRAY(CacheItem, COUNT);
    for (int i = 0; i < COUNT; i++)
        items[i].key = text_format("many-%d", i);
    assert_null(cache_get(replica(), items, COUNT));
    /* Each round trip lets one more part of the write go out. */
    for (int i = 0; i < 8; i++)
        assert_null(redis_run(&cache_redis, WORDS("PING"), NULL));

    assert_null(cache_get(replica(), items, COUNT));
    assert_int_equal(source.calls, 1);
    for (int i = 0; i < COUNT; i++)
        assert_true(items[i].found);
}

#define TEST(function) cmocka_unit_test_setup(function, begin_afresh)

static int run(void)
{
    char *arguments[] = {"test", "--cache-url", (char *)server_url(), "--cache-timeout", "20s"};
    if (settings_load((const Setting *[]){cache_settings, NULL}, COUNT_OF(arguments), arguments) ||
        cache_start("test"))
        return 1;
    wait_until_up(&cache_redis);

    const struct CMUnitTest tests[] = {
        TEST(a_thousand_readers_share_one_load),
        TEST(another_replica_loads_only_what_redis_lacks),
        TEST(many_keys_go_to_redis_and_come_back_in_parts),
        TEST(caches_of_other_names_share_no_keys),
        TEST(a_drop_ends_only_the_values_with_its_tag),
        TEST(a_slow_load_does_not_put_an_old_value_back),
        TEST(nor_into_redis_when_it_has_not_heard_of_the_drop),
        TEST(an_evicted_tag_does_not_revive_its_values),
        TEST(a_drop_that_redis_missed_is_made_before_the_next_read),
        TEST(a_value_ends_at_its_own_time),
        TEST(a_failed_load_is_not_cached),
        TEST(stale_values_are_served_only_on_request_and_in_an_outage),
        TEST(a_load_outlives_a_reader_who_gives_up),
        TEST(the_least_recently_used_go_first_but_answers_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void)
{
    return run_with_server(run);
}
