#include "common/base/buffer.h"
#include "tests/unit/price/shelf.h"

static const char *line(int quantity, const char *options)
{
    return text_format("{'lines': [{'sku': 'A', 'quantity': %d, 'options': {%s}}]}", quantity,
                       options);
}

static void given_cards(void)
{
    given_sheet("A", "{'price': 18000, 'per': 100, 'weight_grams': 155,"
                     " 'tiers': [{'from': 1000, 'price': 6500}, {'from': 500, 'price': 9600}],"
                     " 'min_quantity': 100, 'max_quantity': 5000, 'quantity_step': 50,"
                     " 'options': {'paper': {'coated': {}, 'kraft': {'factor': 1.3}},"
                     "             'sides': {'one': {}, 'two': {'factor': 1.35}},"
                     "             'finish': {'gloss': {'add': 2000, 'setup': 15000}}},"
                     " 'forbidden': [{'paper': 'kraft', 'finish': 'gloss'}]}");
}

static void the_highest_tier_reached_prices_every_unit(void **state)
{
    (void)state;
    given_cards();
    assert_int_equal(quote_of(line(450, ""))->total, 81000);
    assert_int_equal(quote_of(line(500, ""))->total, 48000);
    assert_int_equal(quote_of(line(1000, ""))->total, 65000);
    assert_int_equal(quote_of(line(950, ""))->lines[0]->tier, 500);
    assert_int_equal(quote_of(line(150, ""))->lines[0]->weight_grams, 233);
}

static void factors_come_before_additions_and_setups_are_charged_once(void **state)
{
    (void)state;
    given_cards();
    assert_int_equal(quote_of(line(500, "'sides': 'two', 'paper': 'kraft'"))->total, 84240);
    assert_int_equal(quote_of(line(500, "'sides': 'two', 'finish': 'gloss'"))->total,
                     (12960 + 2000) * 5 + 15000);
}

static void a_line_is_rounded_half_up_once(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 1, 'options': {'a': {'x': {'factor': 0.5}},"
                     " 'b': {'x': {'factor': 0.999999}}}}");
    assert_int_equal(quote_of(line(1, "'a': 'x'"))->total, 1);
    assert_int_equal(quote_of(line(1, "'a': 'x', 'b': 'x'"))->total, 0);
    assert_int_equal(quote_of(line(1001, "'a': 'x'"))->total, 501);
}

static void given_32_factors(const char *price, const char *factor)
{
    Buffer options = {0};
    Buffer defaults = {0};
    for (int i = 0; i < 32; i++) {
        buffer_add_format(&options, "%s'o%d': {'x': {'factor': %s}}", i ? "," : "", i, factor);
        buffer_add_format(&defaults, "%s'o%d': 'x'", i ? "," : "", i);
    }
    given_sheet("A", text_format("{'price': %s, 'options': {%s}, 'defaults': {%s}}", price,
                                 buffer_text(&options), buffer_text(&defaults)));
}

static void many_factors_stay_exact(void **state)
{
    (void)state;
    /* 10^12 × (1 + 10^-6)^32 = 10^12 + 32 × 10^6 + 496 + 0.00496… */
    given_32_factors("1000000000000", "1.000001");
    assert_int_equal(quote_of(line(1, ""))->total, 1000032000496);
}

static void an_amount_that_would_overflow_is_refused(void **state)
{
    (void)state;
    given_32_factors("1000000000000", "1000");
    assert_refused_at("/lines/0/quantity", line(10000000, ""));

    given_sheet("A", "{'price': 1000000000000}");
    assert_refused_at("/lines/0/quantity", line(10000000, ""));
    assert_refused_at("/lines/1/quantity",
                      "{'lines': [{'sku': 'A', 'quantity': 1000}, {'sku': 'A', 'quantity': 1}]}");
}

static void what_the_sheet_does_not_offer_is_refused_by_field(void **state)
{
    (void)state;
    given_cards();
    assert_refused_at("/lines/0/quantity", line(50, ""));
    assert_refused_at("/lines/0/quantity", line(125, ""));
    assert_refused_at("/lines/0/quantity", line(5050, ""));
    assert_refused_at("/lines/0/options/paper", line(100, "'paper': 'silk'"));
    assert_refused_at("/lines/0/options/a~1b", line(100, "'a/b': 'c'"));
    assert_refused_at("/lines/0/options", line(100, "'paper': 'kraft', 'finish': 'gloss'"));
    assert_refused_at("/lines/0/sku", "{'lines': [{'sku': 'B', 'quantity': 1}]}");
}

static void defaults_are_priced_shown_and_checked(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 100, 'defaults': {'size': 'big'}, 'required_options': ['ink'],"
                     " 'options': {'size': {'big': {'factor': 2}, 'small': {}},"
                     "             'ink': {'red': {}, 'gold': {}}},"
                     " 'forbidden': [{'size': 'big', 'ink': 'gold'}]}");
    const Quote *quote = quote_of(line(1, "'ink': 'red'"));
    assert_int_equal(quote->total, 200);
    assert_string_equal(quote->lines[0]->default_options[0]->value, "big");
    assert_int_equal(quote_of(line(1, "'ink': 'gold', 'size': 'small'"))->total, 100);
    assert_refused_at("/lines/0/options", line(1, "'ink': 'gold'"));
    assert_refused_at("/lines/0/options/ink", line(1, ""));
}

static void assert_total_until(Time now, int64_t total, Time valid_until)
{
    context.now = now;
    Priced priced = priced_as(line(1, ""));
    assert_int_equal(priced.quote->total, total);
    assert_int_equal(priced.valid_until, valid_until);

    ListedPrice listed = price_listed(priced_sku(context.lookup(NULL, sku_key("A"))), now);
    assert_int_equal(listed.current, total);
    assert_int_equal(listed.valid_until, valid_until);
}

static void the_best_running_campaign_applies_and_the_quote_knows_when_that_ends(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 10000}");
    given_campaign("A", "long", 10, 1000, 4000);
    given_campaign("A", "deep", 30, 2000, 3000);
    assert_total_until(999, 10000, 1000);
    assert_total_until(1000, 9000, 2000);
    assert_total_until(2000, 7000, 3000);
    assert_total_until(2999, 7000, 3000);
    assert_total_until(3000, 9000, 4000);
    assert_total_until(4000, 10000, FOR_EVER);
}

static int64_t total_for(const char *price_list)
{
    context.price_list = price_list;
    return quote_of(line(1, ""))->total;
}

static void each_account_has_its_own_price_unless_a_campaign_is_cheaper(void **state)
{
    (void)state;
    given_sheet("A", "{'price': 1000}");
    given_account_price("a", "A", "{'price': 700}");
    given_account_price("b", "A", "{'price': 500}");
    given_account_price("dear", "A", "{'price': 1200}");
    assert_int_equal(total_for("a"), 700);
    assert_int_equal(total_for("b"), 500);
    assert_int_equal(total_for("dear"), 1200);
    assert_int_equal(total_for("other"), 1000);
    assert_int_equal(total_for(NULL), 1000);

    given_campaign("A", "sale", 40, 1, FOR_EVER);
    assert_int_equal(total_for("a"), 600);
    assert_int_equal(total_for("b"), 500);
}

static void an_account_price_replaces_the_tiers_and_keeps_the_options(void **state)
{
    (void)state;
    given_cards();
    given_account_price("a", "A", "{'price': 10000, 'tiers': [{'from': 2000, 'price': 5000}]}");
    context.price_list = "a";
    assert_int_equal(quote_of(line(1000, "'paper': 'kraft'"))->total, 130000);
    assert_int_equal(quote_of(line(2000, ""))->total, 100000);
    assert_string_not_equal(account_price_key("a:b", "c"), account_price_key("a", "b:c"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_highest_tier_reached_prices_every_unit, empty_shelf),
        cmocka_unit_test_setup(factors_come_before_additions_and_setups_are_charged_once,
                               empty_shelf),
        cmocka_unit_test_setup(a_line_is_rounded_half_up_once, empty_shelf),
        cmocka_unit_test_setup(many_factors_stay_exact, empty_shelf),
        cmocka_unit_test_setup(an_amount_that_would_overflow_is_refused, empty_shelf),
        cmocka_unit_test_setup(what_the_sheet_does_not_offer_is_refused_by_field, empty_shelf),
        cmocka_unit_test_setup(defaults_are_priced_shown_and_checked, empty_shelf),
        cmocka_unit_test_setup(the_best_running_campaign_applies_and_the_quote_knows_when_that_ends,
                               empty_shelf),
        cmocka_unit_test_setup(each_account_has_its_own_price_unless_a_campaign_is_cheaper,
                               empty_shelf),
        cmocka_unit_test_setup(an_account_price_replaces_the_tiers_and_keeps_the_options,
                               empty_shelf),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
