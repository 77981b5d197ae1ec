#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "tools/pazar/deploy/freeze.h"

static const CampaignPeriod rush = {"rush", 100 * DAYS, 103 * DAYS, .is_major = true};

static void the_freeze_runs_from_48_hours_before_until_the_end(void **)
{
    assert_false(campaign_freezes(&rush, 98 * DAYS - 1));
    assert_true(campaign_freezes(&rush, 98 * DAYS));
    assert_true(campaign_freezes(&rush, 103 * DAYS - 1));
    assert_false(campaign_freezes(&rush, 103 * DAYS));
}

static void only_a_major_campaign_freezes(void **)
{
    CampaignPeriod minor = rush;
    minor.is_major = false;
    assert_false(campaign_freezes(&minor, 101 * DAYS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_freeze_runs_from_48_hours_before_until_the_end),
        cmocka_unit_test(only_a_major_campaign_freezes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
