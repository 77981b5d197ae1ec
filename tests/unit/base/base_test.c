#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"
#include "common/base/secret.h"
#include "common/base/settings.h"

static void arrays_grow_side_by_side(void **)
{
    enum {
        ARRAYS = 40
    };
    size_t *arrays[ARRAYS] = {0};
    size_t counts[ARRAYS] = {0};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (int step = 0; step < 20000; step++) {
        size_t which = g_rand_int_range(random, 0, ARRAYS);
        PUSH(arrays[which], counts[which], which * 100000 + counts[which]);
    }
    for (size_t which = 0; which < ARRAYS; which++) {
        for (size_t i = 0; i < counts[which]; i++)
            assert_int_equal(arrays[which][i], which * 100000 + i);
    }
}

static void two_owners_of_one_array_do_not_overwrite_each_other(void **)
{
    int *first = NULL;
    size_t first_count = 0;
    while (first_count < 10)
        PUSH(first, first_count, 0);
    int *second = first;
    size_t second_count = first_count;

    PUSH(first, first_count, 1);
    PUSH(second, second_count, 2);
    assert_int_equal(first[10], 1);
    assert_int_equal(second[10], 2);
}

static void typed_text_folds_to_one_form(void **)
{
    assert_string_equal(text_fold("  IŞIKLI\u00a0"), text_fold("ışıklı"));
    assert_string_equal(text_fold("İNDİRİM"), "indirim");
    assert_string_equal(text_fold("I\u0307NDIRIM"), "indirim");
    assert_string_equal(text_fold(" "), "");
}

static void json_strings_stay_strings(void **)
{
    Buffer json = {0};
    buffer_add_json_string(&json, "a\"b\\c\n\x01ş\xff");
    buffer_add_integer(&json, INT64_MIN);
    assert_string_equal(json.data, "\"a\\\"b\\\\c\\n\\u0001ş\ufffd\"-9223372036854775808");
}

static void times_need_an_offset(void **)
{
    Time time = 0;
    assert_true(time_parse("2027-02-01t00:00:00.250+03:00", &time));
    assert_string_equal(time_format(time), "2027-01-31T21:00:00.250Z");
    assert_string_equal(time_format(-1), "1969-12-31T23:59:59.999Z");
    assert_false(time_parse("2027-02-01T00:00:00", &time));
}

static void ids_are_version_7_and_begin_with_their_time(void **)
{
    Time before = time_now();
    const char *id = id_new();
    assert_true(g_uuid_string_is_valid(id));
    assert_int_equal(id[14], '7');
    assert_non_null(strchr("89ab", id[19]));
    Time stamp = g_ascii_strtoll(text_format("%.8s%.4s", id, id + 9), NULL, 16);
    assert_true(stamp >= before && stamp <= time_now());
}

static void a_callers_trace_is_kept_only_if_it_is_well_formed(void **)
{
    const char *parent = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01";
    Trace kept = trace_from("abc-1", NULL, NULL, parent);
    assert_string_equal(kept.correlation_id, "abc-1");
    assert_string_equal(kept.traceparent, parent);

    Trace replaced = trace_from("a\r\nb", "c d", NULL, "00-0af7");
    assert_true(g_uuid_string_is_valid(replaced.correlation_id));
    assert_string_equal(replaced.event_id, "");
    assert_int_equal(strlen(replaced.traceparent), strlen(parent));
}

static void an_empty_secret_equals_nothing(void **)
{
    assert_true(secret_equal("abc", "abc"));
    assert_false(secret_equal("abc", "abd"));
    assert_false(secret_equal("", ""));
    assert_false(secret_equal(NULL, NULL));
}

static void settings_name_what_is_wrong(void **)
{
    int64_t wait = 0;
    const char *key = NULL;
    const Setting table[] = {
        {"test-wait", "", "5s", .duration = &wait, .max = 1 * MINUTES},
        {"test-key", "", NULL, .text = &key, .min = MIN_SECRET_LENGTH},
        {0},
    };
    const Setting *const tables[] = {table, NULL};

    assert_non_null(strstr(settings_load(tables, 0, NULL)->detail, "PAZAR_TEST_KEY"));
    g_setenv("PAZAR_TEST_KEY", "from the environment", true);
    assert_null(settings_load(tables, 3, (char *[]){"", "--test-wait", "300ms"}));
    assert_int_equal(wait, 300);
    assert_string_equal(key, "from the environment");

    const Problem *short_key = settings_load(tables, 2, (char *[]){"", "--test-key=guessable"});
    assert_non_null(strstr(short_key->detail, "test-key (PAZAR_TEST_KEY) must have at least 16"));

    char *wrong[] = {"--test-wait=5", "--test-wait=2m", "--test-wait", "--test-wai=5s"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++)
        assert_non_null(strstr(settings_load(tables, 2, (char *[]){"", wrong[i]})->detail, "wai"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arrays_grow_side_by_side),
        cmocka_unit_test(two_owners_of_one_array_do_not_overwrite_each_other),
        cmocka_unit_test(typed_text_folds_to_one_form),
        cmocka_unit_test(json_strings_stay_strings),
        cmocka_unit_test(times_need_an_offset),
        cmocka_unit_test(ids_are_version_7_and_begin_with_their_time),
        cmocka_unit_test(a_callers_trace_is_kept_only_if_it_is_well_formed),
        cmocka_unit_test(an_empty_secret_equals_nothing),
        cmocka_unit_test(settings_name_what_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
