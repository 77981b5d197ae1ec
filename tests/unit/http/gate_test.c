#include "common/http/gate.h"
#include "tests/unit/http/fixture.h"

static Gate gate;

static int open_gate(void **)
{
    gate = (Gate){.patience_ms = 1};
    return 0;
}

static size_t fill(void)
{
    size_t count = 0;
    while (gate_enter(&gate))
        count++;
    return count;
}

/* A gateful of requests ends, and as many take their places. */
static void pass_round(double strain)
{
    for (size_t count = fill(); count > 0; count--) {
        gate_report(&gate, strain);
        gate_leave(&gate);
        fill();
    }
    while (gate.inside)
        gate_leave(&gate);
}

static void wait_in_line(void *admitted)
{
    *(size_t *)admitted += gate_enter(&gate);
}

static void a_short_line_waits_for_the_places_that_come_free(void **)
{
    assert_int_equal(fill(), GATE_USUAL_WIDTH);
    gate.patience_ms = HOURS;
    size_t admitted = 0;
    TaskGroup crowd = {0};
    for (int i = 0; i < GATE_LONGEST_LINE + 10; i++)
        group_start(&crowd, wait_in_line, &admitted);
    assert_int_equal(crowd.running, GATE_LONGEST_LINE);

    for (int i = 0; i < GATE_LONGEST_LINE; i++)
        gate_leave(&gate);
    group_wait(&crowd, NO_DEADLINE);
    assert_int_equal(admitted, GATE_LONGEST_LINE);
    gate.patience_ms = 1;
    assert_false(gate_enter(&gate));
}

static void a_slow_provider_within_its_timeout_widens_it(void **)
{
    for (int round = 0; round < 4; round++)
        pass_round(500.0 / 4000);
    assert_true(fill() > 1000);
}

static void it_settles_before_queueing_makes_calls_late(void **)
{
    /* A peer whose answers take as long as they should when 80 calls are queued. */
    for (int round = 0; round < 20; round++)
        pass_round((double)gate_width(&gate) / 80);
    assert_uint_in_range(gate_width(&gate), 75, 85);
}

static void after_an_outage_light_traffic_restores_it_and_no_more(void **)
{
    for (int round = 0; round < 10; round++)
        pass_round(GATE_MOST_STRAIN);
    assert_int_equal(gate_width(&gate), GATE_NARROWEST);

    for (int i = 0; i < 10000; i++)
        gate_report(&gate, 0.01);
    assert_int_equal(gate_width(&gate), GATE_USUAL_WIDTH);
}

static int run_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_short_line_waits_for_the_places_that_come_free, open_gate),
        cmocka_unit_test_setup(a_slow_provider_within_its_timeout_widens_it, open_gate),
        cmocka_unit_test_setup(it_settles_before_queueing_makes_calls_late, open_gate),
        cmocka_unit_test_setup(after_an_outage_light_traffic_restores_it_and_no_more, open_gate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void)
{
    return run_with_server(run_tests);
}
