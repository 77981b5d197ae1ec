#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "services/payment/stripe.h"

/* printf '1800000000.{}' | openssl dgst -sha256 -hmac whsec_test */
#define SIGNATURE "482e6337ac5272392d375c6fdc4d52a7e615dc2facedab0ffe155ddfd6a56e66"
#define HEADER "t=1800000000,v1=" SIGNATURE
#define NOW (1800000000 * SECONDS)

static bool accepts(const char *header, Time now)
{
    return stripe_signature_is_valid("whsec_test", header, bytes_of("{}"), now);
}

static void any_one_signature_will_do(void **unused)
{
    (void)unused;
    assert_true(accepts(HEADER, NOW));
    assert_true(accepts("t=1800000000,v1=00,v1=" SIGNATURE ",v0=00", NOW));
}

static void a_signature_lasts_five_minutes(void **unused)
{
    (void)unused;
    assert_true(accepts(HEADER, NOW + 5 * MINUTES));
    assert_false(accepts(HEADER, NOW + 5 * MINUTES + SECONDS));
    assert_false(accepts(HEADER, NOW - 6 * MINUTES));
}

static void nothing_else_is_accepted(void **unused)
{
    (void)unused;
    const char *const headers[] = {
        NULL,
        "",
        "t=1800000000",
        "t=1800000000,v1=",
        "v1=" SIGNATURE,
        "t=1800000001,v1=" SIGNATURE,
        "t=1800000000,v0=" SIGNATURE,
        "t=-9223372036854775808,v1=" SIGNATURE,
    };
    for (size_t i = 0; i < COUNT_OF(headers); i++)
        assert_false(accepts(headers[i], NOW));
    assert_false(stripe_signature_is_valid("whsec_test", HEADER, bytes_of("{ }"), NOW));
    assert_false(stripe_signature_is_valid("other", HEADER, bytes_of("{}"), NOW));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_one_signature_will_do),
        cmocka_unit_test(a_signature_lasts_five_minutes),
        cmocka_unit_test(nothing_else_is_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
