/* The ledger of a payment's refunds. */
#include "proto/payment_events.pb-c.h"
#include "services/payment/payment.h"

#define CANCEL_REFUND "cancel"

PaymentRefund *refund_named(const Payment *payment, const char *id)
{
    for (size_t i = 0; i < payment->n_refunds; i++)
        if (text_equal(payment->refunds[i]->id, id))
            return payment->refunds[i];
    return NULL;
}

PaymentRefund *refund_next(const Payment *payment)
{
    for (size_t i = 0; i < payment->n_refunds; i++)
        if (payment->refunds[i]->status == PAYMENT_REFUND_STATUS_PENDING)
            return payment->refunds[i];
    return NULL;
}

void refund_add(Payment *payment, const char *id, int64_t amount)
{
    PaymentRefund *refund = payment_refund_new();
    refund->id = id;
    refund->amount = amount;
    refund->status = PAYMENT_REFUND_STATUS_PENDING;
    APPEND(payment, refunds, refund);
}

static void refund_succeed(Change *change, Payment *payment, PaymentRefund *refund)
{
    refund->status = PAYMENT_REFUND_STATUS_SUCCEEDED;
    payment->refunded += refund->amount;

    PaymentRefunded *event = payment_refunded_new();
    event->order_id = payment->order_id;
    event->refund_id = refund->id;
    event->amount = refund->amount;
    event->total_refunded = payment->refunded;
    change_publish(change, PAYMENT_EVENTS, payment->order_id, event);
}

static void refund_fail(Change *change, const Payment *payment, PaymentRefund *refund,
                        const char *reason)
{
    refund->status = PAYMENT_REFUND_STATUS_FAILED;
    refund->reason = reason;

    RefundFailed *event = refund_failed_new();
    event->order_id = payment->order_id;
    event->refund_id = refund->id;
    event->reason = reason;
    change_publish(change, PAYMENT_EVENTS, payment->order_id, event);
}

/* Returns false if the refund has to wait for the capture, or for a call of its own. */
static bool end_without_call(Change *change, Payment *payment, PaymentRefund *refund)
{
    if (payment->status == PAYMENT_STATUS_VOIDED || payment->status == PAYMENT_STATUS_FAILED) {
        refund_fail(change, payment, refund, "Nothing was charged.");
        return true;
    }
    if (payment->status != PAYMENT_STATUS_CAPTURED)
        return false;

    if (refund->amount < 0 || refund->amount > payment->amount - payment->refunded)
        refund_fail(change, payment, refund, "It is more than what is left of the payment.");
    else if (refund->amount == 0 || text_is_empty(payment->intent_id))
        refund_succeed(change, payment, refund);
    return refund->status != PAYMENT_REFUND_STATUS_PENDING;
}

static bool owes_the_rest(const Payment *payment)
{
    bool is_unwanted =
        payment->wish == PAYMENT_WISH_RETURN || payment->wish == PAYMENT_WISH_ABANDON;
    return is_unwanted && payment->status == PAYMENT_STATUS_CAPTURED &&
           payment->refunded < payment->amount && !refund_named(payment, CANCEL_REFUND);
}

void refunds_advance(Change *change, Payment *payment)
{
    for (;;) {
        /* What is left is known only when every earlier refund has ended. */
        if (!refund_next(payment) && owes_the_rest(payment))
            refund_add(payment, CANCEL_REFUND, payment->amount - payment->refunded);

        PaymentRefund *refund = refund_next(payment);
        if (!refund || !end_without_call(change, payment, refund))
            return;
    }
}

PaymentRefund *refund_still_owed(const Payment *payment)
{
    PaymentRefund *refund = refund_named(payment, CANCEL_REFUND);
    return refund && refund->status == PAYMENT_REFUND_STATUS_FAILED ? refund : NULL;
}

const Problem *reopen_refund(Change *change, void *result)
{
    RefundResult *reopened = result;
    Payment *payment = reopened->payment = change_get(change, &payments, reopened->order_id);
    PaymentRefund *refund = payment ? refund_still_owed(payment) : NULL;
    if (refund) {
        refund->status = PAYMENT_REFUND_STATUS_PENDING;
        refund->reason = refund->provider_id = "";
        refund->retries++;
    }
    return payment ? NULL : problem_not_found("payment");
}

const Problem *record_refund(Change *change, void *result)
{
    RefundResult *made = result;
    Payment *payment = made->payment = change_get(change, &payments, made->order_id);
    PaymentRefund *refund = payment ? refund_named(payment, made->refund->id) : NULL;
    if (!refund)
        return problem_not_found("refund");
    if (refund->status != PAYMENT_REFUND_STATUS_PENDING)
        return NULL;

    refund->provider_id = made->refund->provider_id;
    if (made->refund->status == PAYMENT_REFUND_STATUS_SUCCEEDED)
        refund_succeed(change, payment, refund);
    else if (made->refund->status == PAYMENT_REFUND_STATUS_FAILED)
        refund_fail(change, payment, refund, made->refund->reason);
    refunds_advance(change, payment);
    return NULL;
}
