#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/base/secret.h"
#include "services/customer/reset_mail.h"

static void a_link_opens_its_own_account_until_it_expires(void **)
{
    Account *account = account_new();
    account->reset_digest = digest_of(bytes_of("ayse_secret"));
    account->reset_expires_at = 1000;

    assert_string_equal(reset_token_customer("ayse_secret"), "ayse");
    assert_true(reset_token_opens("ayse_secret", account, 999));
    assert_false(reset_token_opens("ayse_secret", account, 1000));
    assert_false(reset_token_opens("ayse_guess", account, 999));
    assert_false(reset_token_opens(account->reset_digest, account, 999));
    assert_false(reset_token_opens("ayse_secret", NULL, 999));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_link_opens_its_own_account_until_it_expires),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
