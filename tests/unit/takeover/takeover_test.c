#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "common/store/scene.h"
#include "common/takeover/schedule.h"
#include "common/takeover/takeover.h"

#define NINE "2027-03-01T09:00:00Z"
#define TEN "2027-03-01T10:00:00Z"

static Time at(const char *text)
{
    Time time = 0;
    assert_true(time_parse(text, &time));
    return time;
}

static const Problem *edit(Scene *scene, const char *setting)
{
    return scene_run(scene, takeover_record, &(TakeoverEdit){setting, .has_orders = true});
}

static Scene *scene_with(const char *setting, Time now)
{
    Scene *scene = scene_new(now);
    assert_null(scene_run(scene, takeover_record, &(TakeoverEdit){.setting = setting}));
    return scene;
}

static const Problem *claim(Change *change, void *order)
{
    return takeover_includes(change, order) ? NULL : problem_not_found("order");
}

static bool is_ours(Scene *scene, const char *id, Time placed_at)
{
    OrderSummary *order = order_summary_new();
    order->id = id;
    order->placed_at = placed_at;
    return !scene_run(scene, claim, order);
}

static void each_documented_vector_changes_sides_at_its_percentage(void **)
{
    g_autofree char *manual = NULL;
    assert_true(g_file_get_contents("docs/takeover.md", &manual, NULL, NULL));
    g_autoptr(GRegex) row = g_regex_new("`(\\S{36})` \\| \\S+ \\| (\\d+) \\| (\\d+)%", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int rows = 0;
    for (g_regex_match(row, manual, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL), rows++) {
        g_auto(GStrv) cells = g_match_info_fetch_all(match);
        Scene *scene = scene_with(text_format("%s, %s from " NINE, cells[2], cells[3]), at(TEN));
        assert_false(is_ours(scene, cells[1], at(NINE) - 1));
        assert_true(is_ours(scene, cells[1], at(NINE)));
    }
    assert_int_equal(rows, 6);
}

static void a_bad_schedule_is_refused_with_its_cause(void **)
{
    static const char *const cases[][2] = {
        {"half", "\"half\" is not like"},
        {"5%", "is not like"},
        {"2.5", "is not like"},
        {"5,", "\"\" is not like"},
        {"101", "from 0 to 100"},
        {"-1", "from 0 to 100"},
        {"5 from " NINE, "needs a percentage before it"},
        {"5, 25", "does not say from when"},
        {"5, 25 from 2027-03-01T09:00:00", "with an offset"},
        {"5, 25 from " TEN ", 100 from " NINE, "is not later"},
        {"5, 25 from " NINE ", 100 from 2027-03-01T12:00:00+03:00", "is not later"},
        {"5\xff", "plain text"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const Problem *problem = edit(scene_new(1), cases[i][0]);
        assert_non_null(problem);
        assert_non_null(strstr(problem->detail, cases[i][1]));
    }
}

static void only_the_future_may_be_edited(void **)
{
    Scene *scene = scene_with("5, 25 from " NINE, at(NINE) + 1);
    const char *moving[] = {"", "5", "25", "6, 25 from " NINE, "5, 25 from " TEN};
    for (size_t i = 0; i < COUNT_OF(moving); i++)
        assert_non_null(strstr(edit(scene, moving[i])->detail, "in force is \"5, 25 from 2027"));

    assert_null(edit(scene, "5, 25 from 2027-03-01T12:00:00+03:00, 100 from " TEN));
    scene_set_time(scene, at(TEN) - MINUTES);
    assert_null(edit(scene, "5, 25 from " NINE ", 0 from " TEN));
    scene_set_time(scene, at(TEN) - MINUTES + 1);
    assert_non_null(edit(scene, "5, 25 from " NINE));
}

static void orders_from_before_any_schedule_were_ours(void **)
{
    Scene *scene = scene_with("", at(NINE));
    assert_non_null(edit(scene, "5"));
    assert_null(edit(scene, "100, 5 from " TEN));
}

static void a_finished_takeover_outlasts_its_setting(void **)
{
    Scene *scene = scene_with("0, 100 from " TEN, at(NINE));
    assert_non_null(edit(scene, ""));
    scene_set_time(scene, at(TEN));
    assert_null(edit(scene, ""));
    assert_false(is_ours(scene, "old", at(NINE)));
    assert_true(is_ours(scene, "new", at(TEN)));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_documented_vector_changes_sides_at_its_percentage),
        cmocka_unit_test(a_bad_schedule_is_refused_with_its_cause),
        cmocka_unit_test(only_the_future_may_be_edited),
        cmocka_unit_test(orders_from_before_any_schedule_were_ours),
        cmocka_unit_test(a_finished_takeover_outlasts_its_setting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
