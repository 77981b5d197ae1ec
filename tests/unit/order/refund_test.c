#include "tests/unit/order/shop.h"

#include <glib.h>

#include "common/base/secret.h"
#include "services/order/cancel.h"
#include "services/order/progress.h"
#include "services/order/refund.h"

static const OrderRefund *made;

static const char *refund_with_key(const char *id, const char *key, const char *json)
{
    RefundWish wish = {id, key, parse(&order_refund_request__descriptor, json), NULL};
    const char *code = code_of(scene_run(scene, admit_refund, &wish));
    made = wish.refund;
    return code;
}

static const char *refund(const char *id, const char *json)
{
    return refund_with_key(id, id_new(), json);
}

static const char *refund_units(const char *id, const char *sku, int quantity)
{
    return refund(id,
                  text_format("{\"lines\": [{\"sku\": \"%s\", \"quantity\": %d}]}", sku, quantity));
}

static void succeed(const char *id, const char *refund_id, int64_t amount)
{
    HEAR(payment_refunded, id,
         text_format("\"refund_id\": \"%s\", \"amount\": %lld", refund_id, (long long)amount));
}

static const char *place_with_amount_off(const char *lines, int64_t subtotal, int64_t off)
{
    set_coupon("off", text_format("{\"amount\": %lld}", (long long)off));
    Admission *checkout = checkout_of(lines, subtotal - off);
    body_of(checkout)->coupon = "off";
    return place(checkout);
}

static void refunds_in_flight_count_and_failed_ones_do_not(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    assert_string_equal(refund(id, "{\"amount\": 990}"), "");
    const char *first = made->id;
    assert_string_equal(refund(id, "{\"amount\": 20}"), "refund_too_large");
    assert_string_equal(refund(id, "{\"amount\": 10}"), "");
    assert_int_equal(refunded_amount(stored(id)), 0);

    HEAR(refund_failed, id, text_format("\"refund_id\": \"%s\"", first));
    assert_int_equal(refundable_amount(stored(id)), 990);
}

static void a_refund_happens_once_for_its_key_and_its_event(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    refund_with_key(id, "key", "{\"amount\": 1000}");
    assert_string_equal(refund_with_key(id, "key", "{\"amount\": 1000}"), "");
    assert_int_equal(PUBLISHED(refund_requested), 1);

    succeed(id, made->id, 1000);
    succeed(id, made->id, 1000);
    HEAR(refund_failed, id, text_format("\"refund_id\": \"%s\"", made->id));
    assert_int_equal(refunded_amount(stored(id)), 1000);
    assert_int_equal(PUBLISHED(order_refunded), 1);
    assert_string_equal(refund_with_key(id, "key", "{\"amount\": 1}"), "idempotency_key_reused");
}

static void a_line_gives_back_what_was_paid_for_it(void **state)
{
    (void)state;
    const char *id = place_with_amount_off(
        "[{\"sku\": \"mug\", \"quantity\": 5}, {\"sku\": \"pen\", \"quantity\": 2}]", 6000, 1000);
    assert_string_equal(refund_units(id, "mug", 5), "");
    assert_int_equal(made->amount, 4167);
    assert_string_equal(refund_units(id, "mug", 1), "refund_too_large");
    assert_string_equal(refund_units(id, "plate", 1), "invalid_field");
    assert_string_equal(refund(id, "{\"lines\": [{\"line\": 2, \"quantity\": 1}]}"),
                        "invalid_field");
    assert_string_equal(refund(id, "{\"lines\": [{\"line\": 1, \"quantity\": 2}]}"), "");
    assert_int_equal(made->amount, 833);
}

static void pieces_add_up_to_the_total_however_they_are_cut(void **state)
{
    (void)state;
    GRand *random = scope_own(g_rand_new_with_seed(7), (void (*)(void *))g_rand_free);
    for (int round = 0; round < 200; round++) {
        int first = g_rand_int_range(random, 1, 12);
        int left = first + g_rand_int_range(random, 1, 12);
        int64_t subtotal = left * INT64_C(500);
        int64_t off = g_rand_int_range(random, 1, (int)subtotal);
        const char *lines = text_format(
            "[{\"sku\": \"pen\", \"quantity\": %d}, {\"sku\": \"pen\", \"quantity\": %d}]", first,
            left - first);
        const char *id = place_with_amount_off(lines, subtotal, off);

        int64_t sum = 0;
        while (left > 0) {
            int quantity = g_rand_int_range(random, 1, left + 1);
            assert_string_equal(refund_units(id, "pen", quantity), "");
            sum += made->amount;
            left -= quantity;
        }
        assert_int_equal(sum, subtotal - off);
    }
}

static void only_dispatched_goods_are_restocked_and_free_ones_need_no_payment(void **state)
{
    (void)state;
    const char *returned = "{\"lines\": [{\"sku\": \"mug\", \"quantity\": 1}], \"restock\": true}";
    const char *id = place_with_amount_off("[{\"sku\": \"mug\", \"quantity\": 1}]", 1000, 1000);
    assert_string_equal(refund(id, returned), "not_dispatched");

    HEAR(shipment_dispatched, id, "");
    assert_string_equal(refund(id, returned), "");
    assert_int_equal(PUBLISHED(refund_requested), 0);
    const OrderRefunded *refunded = LAST(order_refunded);
    assert_true(refunded->restock);
    assert_string_equal(refunded->lines[0]->sku, "mug");
}

static void a_cancel_speaks_for_all_that_is_left(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    refund(id, "{\"amount\": 300}");
    succeed(id, made->id, 300);
    Cancellation wish = {.by = CANCELLER_STAFF, .visitor.order_id = id, .reason = ""};
    assert_null(scene_run(scene, request_cancel, &wish));
    assert_string_equal(refund(id, "{\"amount\": 1}"), "refund_too_large");

    HEAR(cancel_accepted, id, "\"attempt\": 1");
    succeed(id, "cancel", 700);
    succeed(id, "cancel", 700);
    assert_int_equal(PUBLISHED(order_refunded), 2);
    const OrderRefunded *refunded = LAST(order_refunded);
    assert_true(refunded->for_cancel);
    assert_int_equal(refunded->total_refunded, 1000);
}

static void a_checkout_that_was_not_placed_has_nothing_to_refund(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    admit(checkout, "key");
    challenge(checkout);
    assert_string_equal(refund(checkout->id, "{\"amount\": 1}"), "refund_too_large");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(refunds_in_flight_count_and_failed_ones_do_not),
        SCENE(a_refund_happens_once_for_its_key_and_its_event),
        SCENE(a_line_gives_back_what_was_paid_for_it),
        SCENE(pieces_add_up_to_the_total_however_they_are_cut),
        SCENE(only_dispatched_goods_are_restocked_and_free_ones_need_no_payment),
        SCENE(a_cancel_speaks_for_all_that_is_left),
        SCENE(a_checkout_that_was_not_placed_has_nothing_to_refund),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
