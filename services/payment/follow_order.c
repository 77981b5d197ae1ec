/* What becomes of the order sets the payment's wish. */
#include "common/store/store.h"
#include "services/payment/payment.h"

const Problem *abandon_payment(Change *change, void *order_id)
{
    Payment *payment = payment_open(change, order_id);
    if (payment->wish != PAYMENT_WISH_UNSPECIFIED)
        return NULL;

    payment->wish = PAYMENT_WISH_ABANDON;
    payment_pursue(change, payment);
    return NULL;
}

const Problem *void_payment(Request *request)
{
    const OrderReference *order = request->input;
    const Problem *problem = store_run(abandon_payment, (void *)order->order_id);
    return problem ? problem : reply(request, empty_new());
}

const Problem *on_order_failed(Change *change, const Event *event)
{
    const OrderFailed *failed = event->message;
    return abandon_payment(change, (void *)failed->order_id);
}

const Problem *on_order_placed(Change *change, const Event *event)
{
    const OrderSummary *order = ((const OrderPlaced *)event->message)->order;
    Payment *payment = payment_open(change, order->id);
    if (payment->wish == PAYMENT_WISH_ABANDON)
        return problem_new(409, "payment_voided", "The order's payment was already voided.");
    if (payment->wish != PAYMENT_WISH_UNSPECIFIED)
        return NULL;

    payment->wish = PAYMENT_WISH_COLLECT;
    if (order->payment_kind == PAYMENT_KIND_NONE || order->payment_kind == PAYMENT_KIND_INVOICE) {
        payment->kind = order->payment_kind;
        payment->amount = order->total;
        payment->currency = order->currency;
        payment_move(change, payment, PAYMENT_STATUS_CAPTURED, NULL);
    } else if (text_is_empty(payment->intent_id) || payment->amount != order->total) {
        return problem_new(409, "not_authorized", "The order's total was never authorised.");
    } else {
        payment_move(change, payment, PAYMENT_STATUS_AUTHORIZED, NULL);
    }
    payment_pursue(change, payment);
    return NULL;
}

const Problem *on_order_cancelled(Change *change, const Event *event)
{
    const OrderCancelled *cancelled = event->message;
    Payment *payment = payment_open(change, cancelled->order->id);
    if (payment->wish == PAYMENT_WISH_RETURN)
        return NULL;

    payment->wish = PAYMENT_WISH_RETURN;
    payment_pursue(change, payment);
    return NULL;
}

const Problem *on_refund_requested(Change *change, const Event *event)
{
    const RefundRequested *requested = event->message;
    Payment *payment = change_get(change, &payments, requested->order_id);
    if (!payment)
        return problem_not_found("payment");
    if (refund_named(payment, requested->refund_id))
        return NULL;

    refund_add(payment, requested->refund_id, requested->amount);
    payment_pursue(change, payment);
    return NULL;
}
