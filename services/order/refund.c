#include "services/order/refund.h"

#include "common/base/secret.h"
#include "common/service/shop.h"
#include "common/service/staff.h"
#include "common/store/store.h"
#include "proto/payment_events.pb-c.h"
#include "services/order/refund_lines.h"
#include "services/order/refusal.h"

/* They are part of the order's row. */
enum {
    MAX_REFUNDS = 500
};

/* The id that payment gives to its refund of what a cancel left. */
static const char after_cancel[] = "cancel";

static int64_t sum_of_refunds(const Order *order, OrderRefundStatus status)
{
    int64_t sum = 0;
    for (size_t i = 0; i < order->n_refunds; i++)
        if (order->refunds[i]->status == status)
            sum += order->refunds[i]->amount;
    return sum;
}

int64_t refunded_amount(const Order *order)
{
    return sum_of_refunds(order, ORDER_REFUND_STATUS_SUCCEEDED);
}

/* A cancel gives back all that is left by itself. */
static bool is_closed_to_refunds(const Order *order)
{
    return order->status == ORDER_STATUS_CANCELLING || order->status == ORDER_STATUS_CANCELLED;
}

int64_t refundable_amount(const Order *order)
{
    if (!order_was_placed(order) || is_closed_to_refunds(order))
        return 0;
    return order->summary->total - refunded_amount(order) -
           sum_of_refunds(order, ORDER_REFUND_STATUS_PENDING);
}

static OrderRefund *find_refund(const Order *order, const char *id)
{
    for (size_t i = 0; i < order->n_refunds; i++)
        if (text_equal(order->refunds[i]->id, id))
            return order->refunds[i];
    return NULL;
}

static OrderRefund *new_refund(const Change *change, const char *id)
{
    OrderRefund *refund = order_refund_new();
    refund->id = id;
    refund->status = ORDER_REFUND_STATUS_PENDING;
    refund->created_at = change_now(change);
    return refund;
}

static void complete_refund(Change *change, const Order *order, OrderRefund *refund)
{
    refund->status = ORDER_REFUND_STATUS_SUCCEEDED;
    refund->error = "";

    OrderRefunded *refunded = order_refunded_new();
    refunded->order = order->summary;
    refunded->refund_id = refund->id;
    refunded->amount = refund->amount;
    refunded->total_refunded = refunded_amount(order);
    refunded->lines = refund->lines;
    refunded->n_lines = refund->n_lines;
    refunded->restock = refund->restock;
    refunded->for_cancel = text_equal(refund->id, after_cancel);
    order_publish(change, order, refunded);
}

static void ask_payment(Change *change, const Order *order, const OrderRefund *refund)
{
    RefundRequested *requested = refund_requested_new();
    requested->order_id = order->summary->id;
    requested->refund_id = refund->id;
    requested->amount = refund->amount;
    order_publish(change, order, requested);
}

static const Problem *check_request(const OrderRefundRequest *request)
{
    if (!request->has_amount && request->n_lines == 0)
        return problem_in_field("/amount", "Required unless lines are given.");
    if (request->has_amount && request->n_lines > 0)
        return problem_in_field("/amount", "Cannot be given together with lines.");
    if (request->restock && request->n_lines == 0)
        return problem_in_field("/restock", "Needs lines, to say what came back.");
    return NULL;
}

static const Problem *check_order(const Order *order, const OrderRefundRequest *request)
{
    if (!order_was_placed(order))
        return problem_new(409, "refund_too_large", "Nothing was paid for this order.");
    if (is_closed_to_refunds(order))
        return problem_new(409, "refund_too_large", "The order's cancel returns all that is left.");
    if (request->restock && !order->dispatched)
        return problem_new(409, "not_dispatched",
                           "Only dispatched goods can be restocked. Cancel the order instead.");
    if (order->n_refunds >= MAX_REFUNDS)
        return problem_new(409, "too_many_refunds", "An order takes %d refunds.", MAX_REFUNDS);
    return NULL;
}

static const Problem *fill_refund(const Order *order, const OrderRefundRequest *request,
                                  OrderRefund *refund)
{
    refund->amount = request->has_amount ? request->amount : 0;
    refund->restock = request->restock;
    refund->reason = request->reason;
    const Problem *problem = refund_price_lines(order, request, refund);
    if (problem || refund->amount <= refundable_amount(order))
        return problem;
    return problem_new(409, "refund_too_large", "Only %lld is left to refund, not %lld.",
                       (long long)refundable_amount(order), (long long)refund->amount);
}

static void record_refund(Change *change, const Order *order, const OrderRefund *refund)
{
    StaffActed *deed = staff_deed("refund", order->summary->id, refund->reason);
    deed->detail =
        text_format("%s %s", shop_format_amount(refund->amount), order->summary->currency);
    staff_record(change, deed);
}

const Problem *admit_refund(Change *change, void *refund_wish)
{
    RefundWish *wish = refund_wish;
    Order *order = change_get(change, &orders, wish->order_id);
    if (!order)
        return problem_not_found("order");

    const char *id =
        digest_of(bytes_of(text_format("%s\n%s", wish->order_id, wish->idempotency_key)));
    const char *fingerprint = digest_of(message_pack(wish->request));
    wish->refund = find_refund(order, id);
    if (wish->refund)
        return text_equal(wish->refund->fingerprint, fingerprint) ? NULL : refuse_reused_key();

    const Problem *problem = check_order(order, wish->request);
    if (problem)
        return problem;

    OrderRefund *refund = new_refund(change, id);
    refund->fingerprint = fingerprint;
    problem = fill_refund(order, wish->request, refund);
    if (problem)
        return problem;

    APPEND(order, refunds, refund);
    wish->refund = refund;
    record_refund(change, order, refund);
    /* Free goods can come back too, and payment has no part in that. */
    if (refund->amount == 0)
        complete_refund(change, order, refund);
    else
        ask_payment(change, order, refund);
    return NULL;
}

const Problem *refund_order(Request *request)
{
    RefundWish wish = {
        .order_id = request_parameter(request, "id"),
        .idempotency_key = request_header(request, "Idempotency-Key"),
        .request = request->input,
    };
    const Problem *problem = check_request(wish.request);
    if (problem)
        return problem;

    problem = store_run(admit_refund, &wish);
    return problem ? problem : reply(request, wish.refund);
}

/* Payment begins a cancel's refund by itself, so order first learns of it from the result. */
static OrderRefund *reported_refund(Change *change, Order *order, const char *id)
{
    OrderRefund *refund = find_refund(order, id);
    if (!refund) {
        refund = new_refund(change, id);
        APPEND(order, refunds, refund);
    }
    return refund;
}

const Problem *on_payment_refunded(Change *change, const Event *event)
{
    const PaymentRefunded *refunded = event->message;
    Order *order = order_get_placed(change, refunded->order_id);
    if (!order)
        return NULL;

    OrderRefund *refund = reported_refund(change, order, refunded->refund_id);
    if (refund->status != ORDER_REFUND_STATUS_SUCCEEDED) {
        refund->amount = refunded->amount;
        complete_refund(change, order, refund);
    }
    return NULL;
}

const Problem *on_refund_failed(Change *change, const Event *event)
{
    const RefundFailed *failed = event->message;
    Order *order = order_get_placed(change, failed->order_id);
    if (!order)
        return NULL;

    OrderRefund *refund = reported_refund(change, order, failed->refund_id);
    if (refund->status == ORDER_REFUND_STATUS_PENDING) {
        refund->status = ORDER_REFUND_STATUS_FAILED;
        refund->error = failed->reason;
    }
    return NULL;
}
