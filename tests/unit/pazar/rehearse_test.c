#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tools/pazar/rehearse/verdict.h"

static const Limits limits = {.p95_ms = 100, .error_percent = 0.1, .lag_seconds = 5};

static Stage *stage_of(double latency, double statements, double hits)
{
    Stage *stage = NEW(Stage);
    tally_latency(&stage->all, latency);
    stage->all.seconds = stage->vitals.seconds = 1;
    stage->vitals.counts[COUNTER_STATEMENTS] = statements;
    stage->vitals.counts[COUNTER_CACHE_HITS] = hits;
    stage->vitals.counts[COUNTER_CACHE_REQUESTS] = 100;
    return stage;
}

static bool is_go(double crowd_statements, Stage *wall)
{
    stage_judge(wall, &limits);
    return verdict_on(stage_of(0, 100, 100), stage_of(0, crowd_statements, 100), wall, &limits)
        .is_go;
}

static void each_signal_can_say_no(void **)
{
    assert_true(is_go(120, stage_of(0.099, 5000, 97)));
    assert_false(is_go(121, stage_of(0.099, 5000, 97)));
    assert_false(is_go(120, stage_of(0.101, 5000, 97)));
    assert_false(is_go(120, stage_of(0.099, 5000, 96)));
}

static void a_consumer_that_lags_is_named(void **)
{
    Stage *wall = stage_of(0.001, 0, 100);
    wall->vitals.peaks[GAUGE_CONSUMER_LAG] = (Peak){6, "shipping"};
    assert_false(is_go(100, wall));
    assert_string_equal(wall->breakages[0].kind, "consumer_lag");
    assert_non_null(strstr(wall->breakages[0].detail, "shipping"));
}

static const char *blamed_for_sending_late(bool ran_out_of_connections)
{
    Stage *stage = stage_of(0.5, 0, 100);
    tally_latency(&stage->lateness, 0.4);
    stage->ran_out_of_connections = ran_out_of_connections;
    stage_judge(stage, &limits);
    return stage->breakages[0].kind;
}

static void the_generator_is_blamed_only_if_it_could_have_sent(void **)
{
    assert_string_equal(blamed_for_sending_late(false), "generator");
    assert_string_equal(blamed_for_sending_late(true), "latency");
}

static void the_wall_keeps_its_mix_and_its_pace(void **)
{
    Script wall = script_of_wall();
    assert_float_equal(script_share(&wall, ERRAND_QUOTE), 0.6, 1e-6);
    assert_float_equal(script_share(&wall, ERRAND_CHECKOUT), 1.0 / 60, 1e-6);
    for (int number = 0; number < 200; number++)
        assert_float_equal(script_due(&wall, 50, number), number / 50.0, 1e-6);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_signal_can_say_no),
        cmocka_unit_test(a_consumer_that_lags_is_named),
        cmocka_unit_test(the_generator_is_blamed_only_if_it_could_have_sent),
        cmocka_unit_test(the_wall_keeps_its_mix_and_its_pace),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
