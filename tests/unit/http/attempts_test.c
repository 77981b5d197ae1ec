#include "common/http/attempts.h"

#include <cmocka.h>

static const AttemptLimits limits = {.per_account = 10, .per_network = 100};

static bool lets_a_new_network_try(int64_t account_failures)
{
    Failures failures[CULPRITS] = {[CULPRIT_ACCOUNT] = {account_failures, .lapse_in_ms = 1}};
    return !attempts_check(&limits, failures);
}

static void many_networks_do_not_give_endless_guesses(void **)
{
    assert_true(lets_a_new_network_try(999));
    assert_false(lets_a_new_network_try(1000));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(many_networks_do_not_give_endless_guesses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
