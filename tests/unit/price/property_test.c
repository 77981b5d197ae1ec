/* What must hold for every quote, tried on seeded random shops. */
#include <glib.h>
#include <inttypes.h>

#include "common/base/buffer.h"
#include "common/price/money.h"
#include "tests/unit/price/shelf.h"

enum {
    SHOPS = 3000,
    SKUS = 4,
};

static GRand *dice;

static int roll(int low, int high)
{
    return g_rand_int_range(dice, low, high + 1);
}

/* As likely to be small as large. */
static int64_t up_to_digits(int digits)
{
    int64_t number = 0;
    for (int left = roll(0, digits); left > 0; left--)
        number = number * 10 + roll(0, 9);
    return number;
}

static void given_random_sku(const char *sku)
{
    given_sheet(sku, text_format("{'price': %" PRId64 ", 'per': %d, 'tax_rate': %d.%d,"
                                 " 'tiers': [{'from': %d, 'price': %" PRId64 "}],"
                                 " 'options': {'a': {'x': {'factor': %d.%03d, 'add': %d}},"
                                 "             'b': {'x': {'factor': 0.%d, 'setup': %d}}},"
                                 " 'defaults': {'a': 'x', 'b': 'x'}}",
                                 up_to_digits(12), roll(0, 1) ? 1 : roll(1, 1000), roll(0, 99),
                                 roll(0, 9), roll(1, 50), up_to_digits(12), roll(0, 9),
                                 roll(1, 999), roll(0, 99), roll(1, 999999), roll(0, 99)));
    if (roll(0, 1))
        given_campaign(sku, "sale", roll(1, 100), 1, FOR_EVER);
    if (roll(0, 1))
        given_account_price("list", sku, text_format("{'price': %" PRId64 "}", up_to_digits(12)));
}

static QuoteRequest *random_shop_and_request(void)
{
    empty_shelf(NULL);
    shop.prices_include_tax = roll(0, 1);
    context.price_list = roll(0, 1) ? "list" : NULL;
    for (int i = 0; i < SKUS; i++)
        given_random_sku(text_format("S%d", i));
    given_coupon("C", roll(0, 1)
                          ? text_format("{'percent': %d}", roll(1, 100))
                          : text_format("{'amount': %" PRId64 ", 'free_shipping': %s}",
                                        1 + up_to_digits(12), roll(0, 1) ? "true" : "false"));
    given_shipping("post", text_format("{'price': %d, 'free_from': %" PRId64 "}", roll(0, 9999),
                                       up_to_digits(12)));

    Buffer lines = {0};
    for (int i = roll(1, 12); i > 0; i--)
        buffer_add_format(&lines, "{'sku': 'S%d', 'quantity': %" PRId64 "}%s", roll(0, SKUS - 1),
                          1 + up_to_digits(7), i > 1 ? "," : "");
    return request_of(text_format("{'coupon': 'C', 'shipping_method': 'post', 'lines': [%s]}",
                                  buffer_text(&lines)));
}

static void assert_line_holds(const QuoteLine *line)
{
    assert_true(0 <= line->discount && line->discount <= line->subtotal);
    assert_true(0 <= line->tax && line->tax <= line->total);

    int64_t net = line->total - line->tax;
    assert_int_equal(line->subtotal - line->discount, shop.prices_include_tax ? line->total : net);
    Wide tax_error = (Wide)net * line->tax_rate - (Wide)line->tax * WHOLE;
    assert_true(-WHOLE <= tax_error && tax_error <= WHOLE);
}

static void assert_quote_holds(const Quote *quote)
{
    int64_t subtotal = 0;
    int64_t discount = 0;
    int64_t tax = quote->shipping_tax;
    int64_t total = quote->shipping + (shop.prices_include_tax ? 0 : quote->shipping_tax);
    for (size_t i = 0; i < quote->n_lines; i++) {
        assert_line_holds(quote->lines[i]);
        subtotal += quote->lines[i]->subtotal;
        discount += quote->lines[i]->discount;
        tax += quote->lines[i]->tax;
        total += quote->lines[i]->total;
    }
    assert_int_equal(quote->subtotal, subtotal);
    assert_int_equal(quote->discount, discount);
    assert_int_equal(quote->tax, tax);
    assert_int_equal(quote->total, total);
    assert_true(quote->shipping >= 0 && total < INT64_C(1) << 53);
}

static void parts_add_up_and_nothing_is_negative(void **state)
{
    (void)state;
    dice = g_rand_new_with_seed(4);
    int refused = 0;
    for (int i = 0; i < SHOPS; i++) {
        Scope scope;
        scope_enter(&scope);
        const QuoteRequest *request = random_shop_and_request();
        Priced strict;
        Priced lenient;
        const Problem *problem = price_quote(&context, request, &strict);
        price_available(&context, request, &lenient);
        assert_quote_holds(lenient.quote);
        if (problem)
            assert_true(g_str_has_suffix(problem->errors[0].pointer, "/quantity"));
        else
            assert_true(bytes_equal(message_pack(strict.quote), message_pack(lenient.quote)));
        refused += problem != NULL;
        scope_leave(&scope);
    }
    assert_true(0 < refused && refused < SHOPS / 4);
    g_rand_free(dice);
}

static void each_share_is_within_a_unit_of_its_exact_part(void **state)
{
    (void)state;
    dice = g_rand_new_with_seed(5);
    for (int i = 0; i < SHOPS; i++) {
        int64_t weights[20];
        size_t count = (size_t)roll(1, COUNT_OF(weights));
        int64_t all = 0;
        for (size_t j = 0; j < count; j++) {
            weights[j] = up_to_digits(13) + (j == 0);
            all += weights[j];
        }

        int64_t amount = up_to_digits(14) % (all + 1);
        const int64_t *shares = money_share(amount, weights, count);
        int64_t shared = 0;
        for (size_t j = 0; j < count; j++) {
            Wide error = (Wide)shares[j] * all - (Wide)amount * weights[j];
            assert_true(-all < error && error < all);
            shared += shares[j];
        }
        assert_int_equal(shared, amount);
    }
    g_rand_free(dice);
}

static void scaling_agrees_with_plain_arithmetic_where_that_fits(void **state)
{
    (void)state;
    dice = g_rand_new_with_seed(6);
    for (int i = 0; i < SHOPS; i++) {
        int64_t amount = up_to_digits(11);
        int64_t factors[] = {1 + up_to_digits(9), 1 + up_to_digits(9), 1 + up_to_digits(8)};
        Wide exact = (Wide)amount * factors[0] * factors[1] * factors[2] / WHOLE / WHOLE / WHOLE;
        assert_true(money_scale(amount, factors, COUNT_OF(factors)) == exact);
    }
    g_rand_free(dice);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(parts_add_up_and_nothing_is_negative, empty_shelf),
        cmocka_unit_test_setup(each_share_is_within_a_unit_of_its_exact_part, empty_shelf),
        cmocka_unit_test_setup(scaling_agrees_with_plain_arithmetic_where_that_fits, empty_shelf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
