#include "tests/unit/order/shop.h"

#include "services/order/cancel.h"

static Admission *with_coupon(const char *email, const char *code)
{
    Admission *checkout = one_mug();
    body_of(checkout)->email = email;
    body_of(checkout)->coupon = code;
    body_of(checkout)->expected_total = 900;
    return checkout;
}

static Admission *from_cart(Admission *checkout)
{
    body_of(checkout)->cart_id = "cart";
    return checkout;
}

static Admission *from_cart_at(int64_t version)
{
    Admission *checkout = from_cart(one_mug());
    checkout_request_set_cart_version(body_of(checkout), version);
    return checkout;
}

static void cancel(const char *id)
{
    Cancellation wish = {.by = CANCELLER_STAFF, .visitor.order_id = id, .reason = ""};
    assert_null(scene_run(scene, request_cancel, &wish));
    HEAR(cancel_accepted, id, "\"attempt\": 1");
}

static void a_running_checkout_holds_a_coupon_use_until_it_fails(void **state)
{
    (void)state;
    set_coupon("ilk", "{\"percent\": 10, \"max_uses\": 1}");
    Admission *first = with_coupon("a@example.com", " İLK ");
    assert_string_equal(admit(first, "key"), "");
    assert_string_equal(admit(with_coupon("b@example.com", "ilk"), "key"), "coupon_unavailable");

    decline(first);
    assert_string_equal(admit(with_coupon("b@example.com", "ILK"), "key"), "");
}

static void a_cancel_frees_its_coupon_use_once(void **state)
{
    (void)state;
    set_coupon("two", "{\"percent\": 10, \"max_uses\": 2}");
    const char *id = place(with_coupon("a@example.com", "two"));
    place(with_coupon("b@example.com", "two"));
    cancel(id);
    HEAR(cancel_accepted, id, "\"attempt\": 1");

    place(with_coupon("c@example.com", "two"));
    assert_string_equal(admit(with_coupon("d@example.com", "two"), "key"), "coupon_unavailable");
}

static void a_customer_is_an_account_or_a_folded_email(void **state)
{
    (void)state;
    set_coupon("once", "{\"percent\": 10, \"max_uses_per_customer\": 1}");
    place(with_coupon("isil@example.com", "once"));
    assert_string_equal(admit(with_coupon("ISIL@example.com", "once"), "key"),
                        "coupon_unavailable");

    Admission *account = with_coupon("a@example.com", "once");
    account->buyer.customer_id = "c1";
    const char *id = place(account);
    body_of(account)->email = "b@example.com";
    assert_string_equal(admit(account, "key"), "coupon_unavailable");
    cancel(id);
    assert_string_equal(admit(account, "key"), "");
}

static void a_refused_checkout_uses_nothing(void **state)
{
    (void)state;
    set_coupon("one", "{\"percent\": 10, \"max_uses\": 1}");
    Admission *checkout = from_cart(with_coupon("a@example.com", "one"));
    body_of(checkout)->expected_total = 1;
    assert_string_equal(admit(checkout, "key"), "price_changed");
    body_of(checkout)->expected_total = 900;
    assert_string_equal(admit(checkout, "key"), "");
}

static void a_version_of_a_cart_is_ordered_once(void **state)
{
    (void)state;
    Admission *first = from_cart_at(3);
    admit(first, "first tab");
    assert_string_equal(admit(from_cart_at(3), "second tab"), "cart_already_ordered");
    decline(first);

    place(from_cart_at(3));
    scene_set_time(scene, OPENING_TIME + 30 * DAYS);
    assert_string_equal(admit(from_cart_at(3), "later"), "cart_already_ordered");
    assert_string_equal(admit(from_cart_at(5), "later"), "");
}

static void without_a_version_a_cart_is_known_by_its_lines_for_a_while(void **state)
{
    (void)state;
    const char *first = place(from_cart(one_mug()));
    assert_string_equal(admit(from_cart(one_mug()), "second tab"), "cart_already_ordered");
    place(from_cart(checkout_of("[{\"sku\": \"pen\", \"quantity\": 1}]", 500)));

    scene_set_time(scene, OPENING_TIME + 1 * DAYS);
    place(from_cart(one_mug()));
    cancel(first);
    assert_string_equal(admit(from_cart(one_mug()), "second tab"), "cart_already_ordered");
}

static void a_cancelled_order_keeps_its_key_and_frees_its_cart(void **state)
{
    (void)state;
    Admission *checkout = from_cart_at(1);
    admit(checkout, "key");
    conclude((Outcome){.order_id = checkout->id});
    cancel(checkout->id);

    assert_string_equal(admit(checkout, "key"), "");
    assert_int_equal(checkout->order->status, ORDER_STATUS_CANCELLED);
    assert_string_equal(admit(checkout, "new key"), "");
    assert_false(checkout->is_replay);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(a_running_checkout_holds_a_coupon_use_until_it_fails),
        SCENE(a_cancel_frees_its_coupon_use_once),
        SCENE(a_customer_is_an_account_or_a_folded_email),
        SCENE(a_refused_checkout_uses_nothing),
        SCENE(a_version_of_a_cart_is_ordered_once),
        SCENE(without_a_version_a_cart_is_known_by_its_lines_for_a_while),
        SCENE(a_cancelled_order_keeps_its_key_and_frees_its_cart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
