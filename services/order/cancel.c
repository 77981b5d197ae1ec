#include "services/order/cancel.h"

#include "common/service/staff.h"
#include "common/store/store.h"
#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/order/claims.h"
#include "services/order/outcome.h"
#include "services/order/view.h"

static const Problem *check_cancellable(const Order *order, Canceller by)
{
    if (order->failure)
        return problem_new(409, "order_failed", "This checkout failed, and holds nothing.");
    if (order->dispatched)
        return problem_new(409, "too_late", "The order has been dispatched.");
    if (order->in_production && by == CANCELLER_BUYER)
        return problem_new(409, "too_late", "Production of the order has begun.");
    return NULL;
}

bool buyer_may_cancel(const Order *order)
{
    return !order_is_cancelled(order) && !order_is_cancelling(order) &&
           !check_cancellable(order, CANCELLER_BUYER);
}

/* Shipping may refuse a buyer's cancel yet accept the shop's, so the shop's is sent as well. */
static bool is_already_asked(const Order *order, Canceller by)
{
    if (order_is_cancelled(order))
        return true;
    if (!order_is_cancelling(order) || order->dispatched)
        return false;
    return by == CANCELLER_BUYER || order->cancel->by != CANCELLER_BUYER;
}

static void begin_attempt(Order *order, Canceller by, const char *reason)
{
    OrderCancel *cancel = order_cancel_new();
    cancel->attempt = order->cancel ? order->cancel->attempt + 1 : 1;
    cancel->by = by;
    cancel->reason = reason;
    order->cancel = cancel;
    order_update_status(order);
}

static void ask_shipping(Change *change, Order *order, Canceller by, const char *reason)
{
    begin_attempt(order, by, reason);
    CancelRequested *requested = cancel_requested_new();
    requested->order_id = order->summary->id;
    requested->by = by;
    requested->attempt = order->cancel->attempt;
    order_publish(change, order, requested);
}

/* Shipping never hears of an order that was not placed, so there is no race to decide. */
static void abandon_checkout(Change *change, Order *order, Canceller by, const char *reason)
{
    begin_attempt(order, by, reason);
    order->cancel->accepted = true;
    const Problem *failure = problem_new(409, "cancelled", "The checkout was cancelled.");
    fail_checkout(change, order, failure, HOLDS_STOCK_AND_MONEY);
}

const Problem *request_cancel(Change *change, void *cancellation)
{
    Cancellation *wish = cancellation;
    Order *order = change_get(change, &orders, wish->visitor.order_id);
    wish->order = order;
    if (!order || (wish->by == CANCELLER_BUYER && !visitor_owns(&wish->visitor, order)))
        return problem_not_found("order");
    if (is_already_asked(order, wish->by))
        return NULL;

    const Problem *problem = check_cancellable(order, wish->by);
    if (problem)
        return problem;

    staff_record(change, staff_deed("cancel", order->summary->id, wish->reason));
    if (order_is_open(order))
        abandon_checkout(change, order, wish->by, wish->reason);
    else
        ask_shipping(change, order, wish->by, wish->reason);
    return NULL;
}

const Problem *cancel_as_buyer(Request *request)
{
    const OrderCancelRequest *input = request->input;
    Cancellation wish = {.by = CANCELLER_BUYER, .reason = input->reason};
    const Problem *problem = visitor_identify(request, &wish.visitor);
    if (problem)
        return problem;

    problem = store_run(request_cancel, &wish);
    return problem ? problem : reply(request, view_for_buyer(wish.order));
}

const Problem *cancel_as_staff(Request *request)
{
    const OrderCancelRequest *input = request->input;
    Cancellation wish = {
        .by = CANCELLER_STAFF,
        .visitor = {.order_id = request_parameter(request, "id")},
        .reason = input->reason,
    };
    const Problem *problem = store_run(request_cancel, &wish);
    return problem ? problem : reply(request, view_for_staff(wish.order));
}

/* Whichever attempt it answers, the parcel will never leave. */
const Problem *on_cancel_accepted(Change *change, const Event *event)
{
    const CancelAccepted *accepted = event->message;
    Order *order = order_get_placed(change, accepted->order_id);
    if (!order || !order->cancel || order_is_cancelled(order))
        return NULL;

    order->cancel->accepted = true;
    order->cancel->refused = "";
    order_update_status(order);
    claims_free(change, order);

    OrderCancelled *cancelled = order_cancelled_new();
    cancelled->order = order->summary;
    cancelled->by = order->cancel->by;
    cancelled->reason = order->cancel->reason;
    order_publish(change, order, cancelled);
    return NULL;
}

const Problem *on_cancel_refused(Change *change, const Event *event)
{
    const CancelRefused *refused = event->message;
    Order *order = order_get_placed(change, refused->order_id);
    if (!order || !order_is_cancelling(order) || refused->attempt != order->cancel->attempt)
        return NULL;

    order->cancel->refused = text_or(refused->reason, "dispatched");
    order->in_production = true;
    order_update_status(order);
    return NULL;
}

const Problem *on_payment_failed(Change *change, const Event *event)
{
    const PaymentFailed *failed = event->message;
    Order *order = order_get_placed(change, failed->order_id);
    if (!order || order->capture_failed)
        return NULL;

    order->capture_failed = true;
    if (!is_already_asked(order, CANCELLER_PAYMENT))
        ask_shipping(change, order, CANCELLER_PAYMENT, failed->reason);
    return NULL;
}
