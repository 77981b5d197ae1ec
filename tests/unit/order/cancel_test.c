#include "tests/unit/order/shop.h"

#include "services/order/cancel.h"
#include "services/order/progress.h"
#include "services/order/recovery.h"

static const char *cancel(const char *id, Canceller by)
{
    Cancellation wish = {
        .by = by, .visitor = {.order_id = id, .has_order_token = true}, .reason = "why"};
    return code_of(scene_run(scene, request_cancel, &wish));
}

static void only_shipping_makes_an_order_cancelled(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    assert_string_equal(cancel(id, CANCELLER_BUYER), "");
    assert_string_equal(cancel(id, CANCELLER_BUYER), "");
    HEAR(payment_captured, id, "");
    assert_string_equal(status_of(id), "cancelling");
    assert_int_equal(PUBLISHED(cancel_requested), 1);
    assert_int_equal(PUBLISHED(order_cancelled), 0);

    HEAR(cancel_accepted, id, "\"attempt\": 1");
    HEAR(cancel_accepted, id, "\"attempt\": 1");
    HEAR(payment_captured, id, "");
    assert_string_equal(cancel(id, CANCELLER_STAFF), "");
    assert_string_equal(status_of(id), "cancelled");
    assert_int_equal(PUBLISHED(order_cancelled), 1);
    const OrderCancelled *cancelled = LAST(order_cancelled);
    assert_int_equal(cancelled->by, CANCELLER_BUYER);
    assert_string_equal(cancelled->reason, "why");
}

static void a_cancel_may_lose_to_dispatch(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    cancel(id, CANCELLER_STAFF);
    HEAR(shipment_dispatched, id, "");
    assert_string_equal(cancel(id, CANCELLER_STAFF), "too_late");
    HEAR(cancel_refused, id, "\"attempt\": 1, \"reason\": \"dispatched\"");
    assert_string_equal(status_of(id), "shipped");
    assert_int_equal(PUBLISHED(order_cancelled), 0);
}

static void production_stops_a_buyer_but_not_staff(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    HEAR(payment_captured, id, "");
    cancel(id, CANCELLER_BUYER);
    HEAR(cancel_refused, id, "\"attempt\": 1, \"reason\": \"in_production\"");
    assert_string_equal(status_of(id), "paid");
    assert_string_equal(cancel(id, CANCELLER_BUYER), "too_late");
    assert_string_equal(cancel(id, CANCELLER_STAFF), "");
    assert_string_equal(status_of(id), "cancelling");
}

static void the_refusal_of_a_buyer_does_not_end_a_later_cancel_by_staff(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    cancel(id, CANCELLER_BUYER);
    cancel(id, CANCELLER_STAFF);
    assert_int_equal(PUBLISHED(cancel_requested), 2);

    HEAR(cancel_refused, id, "\"attempt\": 1, \"reason\": \"in_production\"");
    assert_string_equal(status_of(id), "cancelling");
    HEAR(cancel_accepted, id, "\"attempt\": 2");
    assert_string_equal(status_of(id), "cancelled");
}

static void a_failed_capture_cancels_through_shipping(void **state)
{
    (void)state;
    const char *id = place(one_mug());
    HEAR(payment_failed, id, "\"reason\": \"expired\"");
    HEAR(payment_failed, id, "\"reason\": \"expired\"");
    assert_string_equal(status_of(id), "cancelling");
    assert_int_equal(PUBLISHED(cancel_requested), 1);
    const CancelRequested *requested = LAST(cancel_requested);
    assert_int_equal(requested->by, CANCELLER_PAYMENT);
}

static void an_open_challenge_is_cancelled_at_once(void **state)
{
    (void)state;
    Admission *checkout = one_mug();
    admit(checkout, "key");
    challenge(checkout);
    assert_string_equal(cancel(checkout->id, CANCELLER_BUYER), "");
    HEAR(payment_authorized, checkout->id, "");

    assert_string_equal(status_of(checkout->id), "cancelled");
    assert_int_equal(PUBLISHED(order_failed), 1);
    assert_int_equal(PUBLISHED(order_placed) + PUBLISHED(cancel_requested), 0);
    assert_true(scene_scheduled(scene, &void_payment_job, checkout->id));
}

static void a_stranger_finds_nothing_to_cancel(void **state)
{
    (void)state;
    Cancellation wish = {.by = CANCELLER_BUYER, .visitor.order_id = place(one_mug())};
    assert_string_equal(code_of(scene_run(scene, request_cancel, &wish)), "not_found");
    assert_string_equal(cancel("no such order", CANCELLER_STAFF), "not_found");
}

static void hear_step(const char *id, size_t step)
{
    if (step == 0)
        HEAR(payment_captured, id, "");
    else if (step == 1)
        HEAR(label_created, id, "\"tracking_code\": \"T1\"");
    else if (step == 2)
        HEAR(shipment_dispatched, id, "\"tracking_code\": \"T1\"");
    else if (step == 3)
        HEAR(shipment_tracked, id, "\"status\": \"in_transit\"");
    else
        HEAR(shipment_delivered, id, "");
}

static void progress_ends_the_same_in_every_order_and_replayed(void **state)
{
    (void)state;
    enum {
        STEPS = 5,
        PERMUTATIONS = 120
    };
    for (size_t permutation = 0; permutation < PERMUTATIONS; permutation++) {
        const char *id = place(one_mug());
        size_t steps[STEPS] = {0, 1, 2, 3, 4};
        size_t choices = permutation;
        for (size_t left = STEPS; left > 0; left--) {
            hear_step(id, steps[choices % left]);
            steps[choices % left] = steps[left - 1];
            choices /= left;
        }
        for (size_t step = 0; step < STEPS - 1; step++)
            hear_step(id, step);

        assert_string_equal(status_of(id), "delivered");
        assert_string_equal(stored(id)->shipment->status, "delivered");
        assert_string_equal(stored(id)->shipment->tracking_code, "T1");
    }
    assert_int_equal(PUBLISHED(order_shipped), PERMUTATIONS);
    assert_int_equal(PUBLISHED(order_delivered), PERMUTATIONS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(only_shipping_makes_an_order_cancelled),
        SCENE(a_cancel_may_lose_to_dispatch),
        SCENE(production_stops_a_buyer_but_not_staff),
        SCENE(the_refusal_of_a_buyer_does_not_end_a_later_cancel_by_staff),
        SCENE(a_failed_capture_cancels_through_shipping),
        SCENE(an_open_challenge_is_cancelled_at_once),
        SCENE(a_stranger_finds_nothing_to_cancel),
        SCENE(progress_ends_the_same_in_every_order_and_replayed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
