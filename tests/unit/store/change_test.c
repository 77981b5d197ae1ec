#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/store/scene.h"
#include "proto/shop.pb-c.h"

static const Aggregate shelves = {"shelves", &sku_quantity__descriptor, NULL};

static int64_t count_on(Scene *scene, const char *key)
{
    const SkuQuantity *shelf = scene_get(scene, &shelves, key);
    return shelf ? shelf->quantity : -1;
}

static const Problem *add_one(Change *change, void *key)
{
    SkuQuantity *shelf = change_open(change, &shelves, key);
    shelf->quantity++;
    change_publish(change, "test.events", key, shelf);
    return NULL;
}

static const Problem *add_one_then_refuse(Change *change, void *key)
{
    change_try(change, &scope_current()->trace, add_one, key);
    return problem_new(409, "refused", "No.");
}

static const Problem *go_on_after_a_refusal(Change *change, void *)
{
    const Trace *trace = &scope_current()->trace;
    change_try(change, trace, add_one, "a");
    change_try(change, trace, add_one_then_refuse, "a");
    change_try(change, trace, add_one_then_refuse, "b");
    return change_try(change, trace, add_one, "a");
}

static void a_refusal_discards_only_its_own_changes(void **)
{
    Scene *scene = scene_new(1);
    assert_null(scene_run(scene, go_on_after_a_refusal, NULL));
    assert_int_equal(count_on(scene, "a"), 2);
    assert_int_equal(count_on(scene, "b"), -1);
    assert_int_equal(scene_count(scene, &sku_quantity__descriptor), 2);
}

static const Problem *follow_the_chain(Change *change, void *key)
{
    for (const SkuQuantity *link; (link = change_peek(change, &shelves, key)) && *link->sku;)
        key = (void *)link->sku;
    return add_one(change, key);
}

static void rows_that_other_rows_name_are_found_and_edited_once(void **)
{
    Scene *scene = scene_new(1);
    const char *keys[] = {"a", "b", "c", ""};
    for (size_t i = 0; i < 3; i++) {
        SkuQuantity *link = sku_quantity_new();
        link->sku = keys[i + 1];
        scene_put(scene, &shelves, keys[i], link);
    }
    assert_null(scene_run(scene, follow_the_chain, "a"));
    assert_int_equal(count_on(scene, "a"), 0);
    assert_int_equal(count_on(scene, "c"), 1);
    assert_int_equal(scene_count(scene, &sku_quantity__descriptor), 1);
}

static const Problem *only_look(Change *change, void *version)
{
    change_open(change, &shelves, "absent");
    change_get(change, &shelves, "a");
    *(int64_t *)version = change_version(change, &shelves, "a");
    return NULL;
}

static void looking_writes_nothing(void **)
{
    Scene *scene = scene_new(1);
    scene_run(scene, add_one, "a");
    int64_t version = 0;
    scene_run(scene, only_look, &version);
    scene_run(scene, only_look, &version);
    assert_int_equal(version, 1);
    assert_int_equal(count_on(scene, "absent"), -1);
}

static const Problem *publish_too_much(Change *change, void *key)
{
    SkuQuantity *huge = sku_quantity_new();
    huge->sku = scope_own(g_strnfill(9 << 20, 'x'), g_free);
    change_publish(change, "test.events", key, huge);
    return add_one(change, key);
}

static void an_event_that_kafka_would_refuse_is_never_committed(void **)
{
    Scene *scene = scene_new(1);
    assert_true(problem_is(scene_run(scene, publish_too_much, "a"), "too_large"));
    assert_int_equal(count_on(scene, "a"), -1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_refusal_discards_only_its_own_changes),
        cmocka_unit_test(rows_that_other_rows_name_are_found_and_edited_once),
        cmocka_unit_test(looking_writes_nothing),
        cmocka_unit_test(an_event_that_kafka_would_refuse_is_never_committed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
