#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/codec/codec.h"
#include "services/cart/appraise.h"
#include "services/cart/decode.h"

static void *parse(const MessageType *type, const char *json)
{
    void *message = NULL;
    assert_null(codec_from_json(type, bytes_of(json), (void *)&message));
    return message;
}

static const PriceRule *look_up(void *, const char *key)
{
    if (!text_equal(key, "sku:CARD"))
        return NULL;
    return parse(&price_rule__descriptor,
                 "{\"key\": \"sku:CARD\", \"sku\": {\"sheet\": {\"price\": 100,"
                 " \"quantity_step\": 5, \"options\": {\"paper\": {\"matt\": {}}}}}}");
}

static const PriceContext context = {.lookup = look_up};

static StoredCart cart_with(int64_t stock, const char *const *lines, size_t count)
{
    StoredCart stored = {cart_new(), NEW_ARRAY(int64_t, count)};
    for (size_t i = 0; i < count; i++) {
        CartLine *line = cart_line_new();
        line->line = parse(&line__descriptor, lines[i]);
        APPEND(stored.cart, lines, line);
        stored.stock[i] = stock;
    }
    return stored;
}

static const char *const two_kinds_of_card[] = {
    "{\"sku\": \"CARD\", \"quantity\": 5}",
    "{\"sku\": \"CARD\", \"quantity\": 5, \"options\": {\"paper\": \"matt\"}}",
};

static void lines_without_a_price_are_flagged_and_the_rest_priced(void **)
{
    const char *lines[] = {
        "{\"sku\": \"GONE\", \"quantity\": 1}",
        "{\"sku\": \"CARD\", \"quantity\": 3}",
        "{\"sku\": \"CARD\", \"quantity\": 5, \"options\": {\"paper\": \"gold\"}}",
        "{\"sku\": \"CARD\", \"quantity\": 10}",
    };
    StoredCart stored = cart_with(UNLIMITED_STOCK, lines, COUNT_OF(lines));
    appraise(&stored, &context);

    CartLine **appraised = stored.cart->lines;
    assert_string_equal(appraised[0]->flag->code, "not_for_sale");
    assert_string_equal(appraised[1]->flag->code, "invalid_quantity");
    assert_string_equal(appraised[2]->flag->code, "invalid_options");
    assert_false(appraised[2]->has_quote_line);
    assert_null(appraised[3]->flag);
    assert_true(appraised[3]->has_quote_line && appraised[3]->quote_line == 0);
    assert_int_equal(stored.cart->quote->total, 1000);
    assert_false(stored.cart->can_be_ordered);
}

static void lines_of_one_sku_share_its_stock(void **)
{
    StoredCart enough = cart_with(10, two_kinds_of_card, 2);
    appraise(&enough, &context);
    assert_true(enough.cart->can_be_ordered);

    StoredCart short_by_one = cart_with(9, two_kinds_of_card, 2);
    appraise(&short_by_one, &context);
    for (size_t i = 0; i < 2; i++) {
        assert_string_equal(short_by_one.cart->lines[i]->flag->code, "out_of_stock");
        assert_int_equal(short_by_one.cart->lines[i]->flag->available, 9);
    }
    assert_int_equal(short_by_one.cart->quote->total, 1000);
}

static void a_lapsed_coupon_and_shipping_method_are_flagged(void **)
{
    StoredCart stored = cart_with(10, two_kinds_of_card, 1);
    stored.cart->coupon = "gone";
    stored.cart->shipping_method = "pigeon";
    appraise(&stored, &context);

    assert_int_equal(stored.cart->n_flags, 2);
    assert_string_equal(stored.cart->flags[0]->code, "coupon_unavailable");
    assert_string_equal(stored.cart->flags[1]->code, "shipping_unavailable");
    assert_false(stored.cart->can_be_ordered);
}

static const char *id_of(const char *fields)
{
    return cart_line_id(parse(&line__descriptor, text_format("{\"sku\": \"CARD\", %s}", fields)));
}

static void a_line_is_known_by_all_but_its_quantity(void **)
{
    const char *id = id_of("\"quantity\": 1, \"options\": {\"a\": \"1\", \"b\": \"2\"}");
    assert_string_equal(id, id_of("\"quantity\": 9, \"options\": {\"b\": \"2\", \"a\": \"1\"}"));
    assert_string_not_equal(id,
                            id_of("\"quantity\": 1, \"metadata\": {\"a\": \"1\", \"b\": \"2\"}"));
}

static void an_undecodable_event_is_passed_over(void **)
{
    Event event = {.topic = "pricing.rules", .type = "PriceRule", .payload = bytes_of("\xff\xff")};
    assert_null(decode_event(&event, &price_rule__descriptor));

    PriceRule *rule = price_rule_new();
    rule->key = "sku:CARD";
    event.payload = message_pack(rule);
    const PriceRule *decoded = decode_event(&event, &price_rule__descriptor);
    assert_string_equal(decoded->key, rule->key);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_without_a_price_are_flagged_and_the_rest_priced),
        cmocka_unit_test(lines_of_one_sku_share_its_stock),
        cmocka_unit_test(a_lapsed_coupon_and_shipping_method_are_flagged),
        cmocka_unit_test(a_line_is_known_by_all_but_its_quantity),
        cmocka_unit_test(an_undecodable_event_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
