#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "common/store/scene.h"
#include "proto/payment_events.pb-c.h"
#include "services/payment/payment.h"

#define ORDER "order-1"
#define TOTAL 10000
#define COUNT(event) scene_count(scene, &event##__descriptor)

static Scene *scene;

static int begin(void **unused)
{
    (void)unused;
    scene = scene_new(1800000000000);
    return 0;
}

static Payment *payment(void)
{
    return scene_get(scene, &payments, ORDER);
}

static void intent_is_made(const char *id)
{
    AuthorizeRequest *request = authorize_request_new();
    request->order_id = ORDER;
    request->amount = TOTAL;
    request->currency = "TRY";
    assert_null(scene_run(scene, remember_intent, &(NewIntent){request, id, NULL}));
}

static void provider_says(PaymentStatus status)
{
    Sighting seen = {.order_id = ORDER, .intent.status = status};
    assert_null(scene_run(scene, record_intent, &seen));
}

static OrderSummary *summary(PaymentKind kind, int64_t total)
{
    OrderSummary *order = order_summary_new();
    order->id = ORDER;
    order->payment_kind = kind;
    order->total = total;
    return order;
}

static const Problem *place(PaymentKind kind, int64_t total)
{
    OrderPlaced *placed = order_placed_new();
    placed->order = summary(kind, total);
    return scene_deliver(scene, on_order_placed, ORDER, placed);
}

static void order_is_placed(void)
{
    intent_is_made("pi_1");
    assert_null(place(PAYMENT_KIND_CARD, TOTAL));
}

static void order_is_paid(void)
{
    order_is_placed();
    provider_says(PAYMENT_STATUS_CAPTURED);
}

static void order_is_cancelled(void)
{
    OrderCancelled *cancelled = order_cancelled_new();
    cancelled->order = summary(PAYMENT_KIND_CARD, TOTAL);
    assert_null(scene_deliver(scene, on_order_cancelled, ORDER, cancelled));
}

static void refund_is_requested(const char *id, int64_t amount)
{
    RefundRequested *requested = refund_requested_new();
    requested->order_id = ORDER;
    requested->refund_id = id;
    requested->amount = amount;
    assert_null(scene_deliver(scene, on_refund_requested, ORDER, requested));
}

static void refund_ends(const char *id, PaymentRefundStatus status)
{
    PaymentRefund *refund = refund_named(payment(), id);
    refund->status = status;
    assert_null(scene_run(scene, record_refund, &(RefundResult){ORDER, refund, NULL}));
}

static void a_placed_order_is_captured_once(void **unused)
{
    (void)unused;
    order_is_placed();
    assert_true(scene_scheduled(scene, &settle_payment, ORDER));
    assert_int_equal(payment_next_step(payment()), STEP_CAPTURE);

    provider_says(PAYMENT_STATUS_CAPTURED);
    provider_says(PAYMENT_STATUS_CAPTURED);
    assert_null(place(PAYMENT_KIND_CARD, TOTAL));
    assert_int_equal(COUNT(payment_captured), 1);
    assert_int_equal(COUNT(payment_authorized), 0);
    assert_int_equal(payment_next_step(payment()), STEP_NONE);
}

static void a_void_that_overtakes_is_remembered(void **unused)
{
    (void)unused;
    assert_null(scene_run(scene, abandon_payment, ORDER));
    assert_false(scene_scheduled(scene, &settle_payment, ORDER));

    intent_is_made("pi_1");
    assert_true(scene_scheduled(scene, &settle_payment, ORDER));
    assert_int_equal(payment_next_step(payment()), STEP_VOID);

    provider_says(PAYMENT_STATUS_VOIDED);
    assert_int_equal(payment_next_step(payment()), STEP_NONE);
    assert_int_equal(COUNT(payment_voided), 0);
}

static void the_first_intent_is_the_only_one(void **unused)
{
    (void)unused;
    intent_is_made("pi_1");
    intent_is_made("pi_2");
    assert_string_equal(payment()->intent_id, "pi_1");
}

static void a_late_void_leaves_a_placed_order_alone(void **unused)
{
    (void)unused;
    order_is_placed();
    assert_null(scene_run(scene, abandon_payment, ORDER));
    assert_int_equal(payment_next_step(payment()), STEP_CAPTURE);
}

static void only_the_authorised_total_is_captured(void **unused)
{
    (void)unused;
    assert_true(problem_is(place(PAYMENT_KIND_CARD, TOTAL), "not_authorized"));
    intent_is_made("pi_1");
    assert_true(problem_is(place(PAYMENT_KIND_CARD, TOTAL - 1), "not_authorized"));
    assert_false(scene_scheduled(scene, &settle_payment, ORDER));
}

static void a_challenge_ends_once(void **unused)
{
    (void)unused;
    intent_is_made("pi_1");
    provider_says(PAYMENT_STATUS_REQUIRES_ACTION);
    provider_says(PAYMENT_STATUS_AUTHORIZED);
    provider_says(PAYMENT_STATUS_REQUIRES_ACTION);
    provider_says(PAYMENT_STATUS_AUTHORIZED);
    assert_int_equal(COUNT(payment_authorized), 1);
}

static void a_failed_challenge_is_a_decline(void **unused)
{
    (void)unused;
    intent_is_made("pi_1");
    provider_says(PAYMENT_STATUS_REQUIRES_ACTION);
    provider_says(PAYMENT_STATUS_DECLINED);
    assert_int_equal(COUNT(payment_declined), 1);

    assert_null(scene_run(scene, abandon_payment, ORDER));
    assert_int_equal(payment_next_step(payment()), STEP_VOID);
}

static void a_lapsed_hold_fails_the_payment(void **unused)
{
    (void)unused;
    order_is_placed();
    refund_is_requested("early", 100);
    provider_says(PAYMENT_STATUS_VOIDED);
    assert_int_equal(COUNT(payment_failed), 1);
    assert_int_equal(COUNT(refund_failed), 1);
    assert_int_equal(payment_next_step(payment()), STEP_NONE);

    order_is_cancelled();
    provider_says(PAYMENT_STATUS_VOIDED);
    assert_int_equal(COUNT(payment_voided), 1);
}

static void a_cancel_that_loses_to_the_capture_refunds(void **unused)
{
    (void)unused;
    order_is_placed();
    order_is_cancelled();
    assert_int_equal(payment_next_step(payment()), STEP_VOID);

    provider_says(PAYMENT_STATUS_CAPTURED);
    assert_int_equal(payment_next_step(payment()), STEP_REFUND);
    assert_string_equal(refund_next(payment())->id, "cancel");
    assert_int_equal(refund_next(payment())->amount, TOTAL);
}

static void a_cancel_returns_what_earlier_refunds_left(void **unused)
{
    (void)unused;
    order_is_paid();
    refund_is_requested("first", 1000);
    refund_is_requested("second", 2000);
    order_is_cancelled();
    refund_ends("first", PAYMENT_REFUND_STATUS_SUCCEEDED);
    refund_ends("second", PAYMENT_REFUND_STATUS_FAILED);
    refund_ends("cancel", PAYMENT_REFUND_STATUS_SUCCEEDED);
    order_is_cancelled();

    const PaymentRefunded *last = scene_last(scene, &payment_refunded__descriptor);
    assert_int_equal(last->amount, 9000);
    assert_int_equal(last->total_refunded, TOTAL);
    assert_int_equal(payment_next_step(payment()), STEP_NONE);
}

static void refunds_never_pass_the_payment(void **unused)
{
    (void)unused;
    order_is_paid();
    refund_is_requested("first", 9900);
    refund_is_requested("first", 9900);
    refund_is_requested("second", 200);
    refund_is_requested("third", 100);
    refund_ends("first", PAYMENT_REFUND_STATUS_SUCCEEDED);
    refund_ends("first", PAYMENT_REFUND_STATUS_SUCCEEDED);

    assert_int_equal(COUNT(payment_refunded), 1);
    assert_int_equal(COUNT(refund_failed), 1);
    assert_string_equal(refund_next(payment())->id, "third");
}

static void an_invoice_is_only_book_entries(void **unused)
{
    (void)unused;
    assert_null(place(PAYMENT_KIND_INVOICE, TOTAL));
    refund_is_requested("first", 1000);
    order_is_cancelled();

    assert_int_equal(COUNT(payment_captured), 1);
    assert_int_equal(COUNT(payment_refunded), 2);
    assert_int_equal(payment()->refunded, TOTAL);
    assert_false(scene_scheduled(scene, &settle_payment, ORDER));
}

static void a_free_order_has_nothing_to_return(void **unused)
{
    (void)unused;
    assert_null(place(PAYMENT_KIND_NONE, 0));
    order_is_cancelled();
    assert_int_equal(COUNT(payment_captured), 1);
    assert_int_equal(COUNT(payment_refunded), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_placed_order_is_captured_once, begin),
        cmocka_unit_test_setup(a_void_that_overtakes_is_remembered, begin),
        cmocka_unit_test_setup(the_first_intent_is_the_only_one, begin),
        cmocka_unit_test_setup(a_late_void_leaves_a_placed_order_alone, begin),
        cmocka_unit_test_setup(only_the_authorised_total_is_captured, begin),
        cmocka_unit_test_setup(a_challenge_ends_once, begin),
        cmocka_unit_test_setup(a_failed_challenge_is_a_decline, begin),
        cmocka_unit_test_setup(a_lapsed_hold_fails_the_payment, begin),
        cmocka_unit_test_setup(a_cancel_that_loses_to_the_capture_refunds, begin),
        cmocka_unit_test_setup(a_cancel_returns_what_earlier_refunds_left, begin),
        cmocka_unit_test_setup(refunds_never_pass_the_payment, begin),
        cmocka_unit_test_setup(an_invoice_is_only_book_entries, begin),
        cmocka_unit_test_setup(a_free_order_has_nothing_to_return, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
