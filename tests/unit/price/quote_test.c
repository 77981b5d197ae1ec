#include "tests/unit/price/shelf.h"

static const char *one_of_a(const char *more)
{
    return text_format("{'lines': [{'sku': 'A', 'quantity': 1}], %s}", more);
}

static void shares_of_a_discount_add_up(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 500}");
    given_coupon("TWO", "{'amount': 200}");
    const Quote *quote = quote_of("{'coupon': 'TWO', 'lines': [{'sku': 'A', 'quantity': 1},"
                                  " {'sku': 'A', 'quantity': 1}, {'sku': 'A', 'quantity': 1}]}");
    assert_int_equal(quote->lines[0]->discount, 67);
    assert_int_equal(quote->lines[1]->discount, 67);
    assert_int_equal(quote->lines[2]->discount, 66);
    assert_int_equal(quote->total, 1300);
}

static void a_discount_is_shared_in_proportion(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 5000}");
    given_sheet("B", "{'price': 1000}");
    given_coupon("TEN", "{'amount': 1000}");
    const Quote *quote = quote_of(
        "{'coupon': 'TEN', 'lines': [{'sku': 'A', 'quantity': 1}, {'sku': 'B', 'quantity': 1}]}");
    assert_int_equal(quote->lines[0]->total, 4167);
    assert_int_equal(quote->lines[1]->total, 833);
}

static void gross_prices_are_not_rebuilt_from_net(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 54900, 'tax_rate': 19}");
    given_sheet("B", "{'price': 5995, 'tax_rate': 19}");
    given_shipping("post", "{'price': 649}");
    const Quote *quote = quote_of("{'shipping_method': 'post', 'lines': ["
                                  "{'sku': 'A', 'quantity': 1}, {'sku': 'B', 'quantity': 3}]}");
    assert_int_equal(quote->total, 73534);
    assert_int_equal(quote->lines[0]->tax, 8766);
    assert_int_equal(quote->lines[1]->tax, 2872);
    assert_int_equal(quote->shipping_tax, 104);
    assert_int_equal(quote->tax, 8766 + 2872 + 104);
}

static void tax_is_added_after_discounts_if_the_shop_says_so(void **state)
{
    (void)state;
    shop.prices_include_tax = false;
    given_sheet("A", "{'price': 1100, 'tax_rate': 12.5}");
    given_coupon("C", "{'amount': 96}");
    given_shipping("post", "{'price': 200, 'tax_rate': 20}");
    const Quote *quote = quote_of(one_of_a("'coupon': 'C', 'shipping_method': 'post'"));
    assert_int_equal(quote->lines[0]->tax, 126);
    assert_int_equal(quote->total, 1004 + 126 + 200 + 40);
}

static void a_coupon_comes_after_the_campaign_and_both_are_named(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 10000}");
    given_campaign("A", "sale", 30, 1, FOR_EVER);
    given_coupon("TEN", "{'percent': 10}");
    given_coupon("BIG", "{'percent': 10, 'min_spend': 7001}");
    const Quote *quote = quote_of(one_of_a("'coupon': 'TEN'"));
    assert_int_equal(quote->subtotal, 10000);
    assert_int_equal(quote->total, 6300);
    assert_int_equal(quote->n_applied, 2);
    assert_string_equal(quote->applied[0]->id, "sale");
    assert_int_equal(quote->applied[0]->amount, 3000);
    assert_string_equal(quote->applied[1]->id, "ten");
    assert_int_equal(quote->applied[1]->amount, 700);
    assert_string_equal(refusal_of(one_of_a("'coupon': 'BIG'"))->code, "coupon_unavailable");
}

static void a_code_is_found_in_any_case_and_with_spaces_around(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 100}");
    given_coupon("Işık", "{'amount': 500}");
    assert_int_equal(quote_of(one_of_a("'coupon': ' IŞIK '"))->total, 0);
    assert_int_equal(quote_of(one_of_a("'coupon': 'ışık'"))->discount, 100);
    assert_int_equal(refusal_of(one_of_a("'coupon': 'other'"))->status, 409);
}

static void a_coupon_ends_at_midnight_in_its_own_time_zone(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 100}");
    given_coupon("C", "{'percent': 10, 'starts_at': '2027-01-20T00:00:00+03:00',"
                      " 'ends_at': '2027-02-01T00:00:00+03:00'}");
    assert_string_equal(refusal_of(one_of_a("'coupon': 'C'"))->code, "coupon_unavailable");

    context.now = at("2027-01-31T20:59:59Z");
    assert_int_equal(priced_as(one_of_a("'coupon': 'C'")).valid_until, context.now + SECONDS);
    context.now = at("2027-01-31T21:00:00Z");
    assert_string_equal(refusal_of(one_of_a("'coupon': 'C'"))->code, "coupon_unavailable");
}

static const char *parcel(int quantity, const char *country, const char *coupon)
{
    return text_format("{'lines': [{'sku': 'A', 'quantity': %d}], 'shipping_method': 'post',"
                       " 'country': '%s', 'coupon': '%s'}",
                       quantity, country, coupon);
}

static void shipping_follows_country_weight_threshold_and_coupon(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 1000, 'weight_grams': 500}");
    assert_string_equal(quote_of(one_of_a("'country': 'TR'"))->shipping_method, "standard");
    assert_refused_at("/shipping_method", parcel(1, "TR", ""));

    given_coupon("ONE", "{'amount': 1}");
    given_coupon("FREE", "{'free_shipping': true}");
    given_shipping("post",
                   "{'free_from': 10000, 'rates': ["
                   "{'countries': ['TR'], 'max_grams': 1000, 'price': 50},"
                   "{'countries': ['TR'], 'price': 90}, {'max_grams': 1000, 'price': 400}]}");
    assert_int_equal(quote_of(parcel(2, "TR", ""))->shipping, 50);
    assert_int_equal(quote_of(parcel(3, "TR", ""))->shipping, 90);
    assert_int_equal(quote_of(parcel(2, "DE", ""))->shipping, 400);
    assert_refused_at("/shipping_method", parcel(3, "DE", "FREE"));
    assert_int_equal(quote_of(parcel(10, "TR", ""))->shipping, 0);
    assert_int_equal(quote_of(parcel(10, "TR", "ONE"))->shipping, 90);
    assert_int_equal(quote_of(parcel(2, "DE", "FREE"))->total, 2000);
}

static const char mostly_unavailable[] =
    "{'coupon': 'GONE', 'shipping_method': 'gone', 'lines': [{'sku': 'X', 'quantity': 1},"
    " {'sku': 'A', 'quantity': 2}, {'sku': 'Y', 'quantity': 1}]}";

static void a_cart_gets_the_price_of_what_is_left(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 100}");
    Priced priced;
    PriceRefusals refusals = price_available(&context, request_of(mostly_unavailable), &priced);
    assert_true(refusals.lines[0] && !refusals.lines[1] && refusals.lines[2]);
    assert_true(refusals.coupon && refusals.shipping);
    assert_int_equal(priced.quote->n_lines, 1);
    assert_int_equal(priced.quote->total, 200);
    assert_int_equal(refusal_of(mostly_unavailable)->n_errors, 2);
}

static const PriceRule *note_key(void *asked, const char *key)
{
    RuleKeys *keys = asked;
    PUSH(keys->keys, keys->count, key);
    return NULL;
}

static void every_rule_is_asked_for_even_when_none_is_found(void **state)
{
    (void)state;
    RuleKeys asked = {0};
    context = (PriceContext){.lookup = note_key, .source = &asked, .price_list = "a"};
    refusal_of(mostly_unavailable);

    RuleKeys named = price_keys(request_of(mostly_unavailable), "a");
    assert_int_equal(named.count, 8);
    assert_int_equal(asked.count, named.count);
    for (size_t i = 0; i < named.count; i++) {
        size_t times = 0;
        for (size_t j = 0; j < asked.count; j++)
            times += text_equal(named.keys[i], asked.keys[j]);
        assert_int_equal(times, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(shares_of_a_discount_add_up, empty_shelf),
        cmocka_unit_test_setup(a_discount_is_shared_in_proportion, empty_shelf),
        cmocka_unit_test_setup(gross_prices_are_not_rebuilt_from_net, empty_shelf),
        cmocka_unit_test_setup(tax_is_added_after_discounts_if_the_shop_says_so, empty_shelf),
        cmocka_unit_test_setup(a_coupon_comes_after_the_campaign_and_both_are_named, empty_shelf),
        cmocka_unit_test_setup(a_code_is_found_in_any_case_and_with_spaces_around, empty_shelf),
        cmocka_unit_test_setup(a_coupon_ends_at_midnight_in_its_own_time_zone, empty_shelf),
        cmocka_unit_test_setup(shipping_follows_country_weight_threshold_and_coupon, empty_shelf),
        cmocka_unit_test_setup(a_cart_gets_the_price_of_what_is_left, empty_shelf),
        cmocka_unit_test_setup(every_rule_is_asked_for_even_when_none_is_found, empty_shelf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
