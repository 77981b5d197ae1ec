#include "services/payment/payment.h"

#include "proto/payment_events.pb-c.h"

const Aggregate payments = {.table = "payments", .type = &payment__descriptor};

Payment *payment_open(Change *change, const char *order_id)
{
    Payment *payment = change_open(change, &payments, order_id);
    if (payment->status == PAYMENT_STATUS_UNSPECIFIED) {
        payment->order_id = order_id;
        payment->status = PAYMENT_STATUS_PENDING;
    }
    return payment;
}

static bool is_placed(const Payment *payment)
{
    return payment->wish == PAYMENT_WISH_COLLECT || payment->wish == PAYMENT_WISH_RETURN;
}

Step payment_next_step(const Payment *payment)
{
    if (text_is_empty(payment->intent_id) || payment->status == PAYMENT_STATUS_VOIDED)
        return STEP_NONE;
    if (payment->status == PAYMENT_STATUS_CAPTURED)
        return refund_next(payment) ? STEP_REFUND : STEP_NONE;
    /* Even a pending or declined intent is voided: a confirm may still be on its way to it. */
    if (payment->wish == PAYMENT_WISH_ABANDON || payment->wish == PAYMENT_WISH_RETURN)
        return STEP_VOID;
    if (payment->wish == PAYMENT_WISH_COLLECT && payment->status != PAYMENT_STATUS_FAILED)
        return STEP_CAPTURE;
    return STEP_NONE;
}

void payment_pursue(Change *change, Payment *payment)
{
    refunds_advance(change, payment);
    if (payment_next_step(payment) != STEP_NONE)
        change_schedule(change, &settle_payment, payment->order_id, NULL, 0);
}

static void *challenge_event(const Payment *payment)
{
    if (payment->status == PAYMENT_STATUS_AUTHORIZED) {
        PaymentAuthorized *authorized = payment_authorized_new();
        authorized->order_id = payment->order_id;
        authorized->amount = payment->amount;
        return authorized;
    }
    PaymentDeclined *declined = payment_declined_new();
    declined->order_id = payment->order_id;
    declined->reason = payment->reason;
    return declined;
}

static void *order_event(const Payment *payment)
{
    if (payment->status == PAYMENT_STATUS_CAPTURED) {
        PaymentCaptured *captured = payment_captured_new();
        captured->order_id = payment->order_id;
        captured->amount = payment->amount;
        return captured;
    }
    if (payment->status == PAYMENT_STATUS_FAILED) {
        PaymentFailed *failed = payment_failed_new();
        failed->order_id = payment->order_id;
        failed->reason = payment->reason;
        return failed;
    }
    if (payment->status == PAYMENT_STATUS_VOIDED) {
        PaymentVoided *voided = payment_voided_new();
        voided->order_id = payment->order_id;
        return voided;
    }
    return NULL;
}

void payment_move(Change *change, Payment *payment, PaymentStatus status, const char *reason)
{
    /* The statuses are numbered in the one order in which a payment can pass through them. */
    if (status <= payment->status)
        return;

    bool ends_challenge = payment->status == PAYMENT_STATUS_REQUIRES_ACTION &&
                          payment->wish == PAYMENT_WISH_UNSPECIFIED;
    payment->status = status;
    payment->reason = text_or(reason, payment->reason);

    void *event = NULL;
    if (ends_challenge)
        event = challenge_event(payment);
    else if (is_placed(payment))
        event = order_event(payment);
    if (event)
        change_publish(change, PAYMENT_EVENTS, payment->order_id, event);
}

/* What the provider's status means for the order. A hold can lapse, or be moved by hand. */
static PaymentStatus meaning_of(const Payment *payment, PaymentStatus seen)
{
    bool is_lost = seen == PAYMENT_STATUS_VOIDED || seen == PAYMENT_STATUS_DECLINED;
    if (payment->wish == PAYMENT_WISH_COLLECT && is_lost)
        return PAYMENT_STATUS_FAILED;
    if (payment->wish == PAYMENT_WISH_UNSPECIFIED && is_lost)
        return PAYMENT_STATUS_DECLINED;
    if (payment->wish == PAYMENT_WISH_UNSPECIFIED && seen == PAYMENT_STATUS_CAPTURED)
        return PAYMENT_STATUS_AUTHORIZED;
    return seen;
}

const Problem *record_intent(Change *change, void *sighting)
{
    Sighting *seen = sighting;
    Payment *payment = seen->payment = change_get(change, &payments, seen->order_id);
    if (!payment)
        return problem_not_found("payment");

    payment_move(change, payment, meaning_of(payment, seen->intent.status), seen->intent.reason);
    refunds_advance(change, payment);
    return NULL;
}
