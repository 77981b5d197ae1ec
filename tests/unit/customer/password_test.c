#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/runtime/task.h"
#include "services/customer/password.h"

static int hashed;
static int refused;

static void hash_in_a_hurry(void *)
{
    scope_current()->deadline = deadline_in(1);
    const char *hash = NULL;
    const Problem *problem = password_hash("correct horse", &hash);
    refused += problem_is(problem, "overloaded");
    hashed += !problem && g_str_has_prefix(hash, "$argon2id$v=19$m=19456,t=2,");
}

static void rush(void *refused_at_once)
{
    TaskGroup group = {0};
    for (int i = 0; i < 100; i++)
        group_start(&group, hash_in_a_hurry, NULL);
    *(int *)refused_at_once = refused;
    group_wait(&group, NO_DEADLINE);
}

static void the_queue_is_bounded_and_loses_no_turn(void **)
{
    assert_null(settings_load((const Setting *[]){password_settings, NULL}, 1, (char *[]){"test"}));
    for (int round = 0; round < 2; round++) {
        int refused_at_once = hashed = refused = 0;
        runtime_run(rush, &refused_at_once);
        assert_int_equal(refused_at_once, 100 - 2 - 64);
        assert_true(hashed >= 2);
        assert_int_equal(hashed + refused, 100);
    }
}

static void length_is_counted_in_characters(void **)
{
    assert_non_null(password_check_strength("şşşşşşş"));
    assert_null(password_check_strength("şşşşşşşş"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_queue_is_bounded_and_loses_no_turn),
        cmocka_unit_test(length_is_counted_in_characters),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
