#include "services/order/view.h"

#include "common/store/store.h"
#include "services/order/cancel.h"
#include "services/order/refund.h"

OrderView *view_for_buyer(const Order *order)
{
    OrderView *view = order_view_new();
    view->id = order->summary->id;
    view->number = order->summary->number;
    view->status = order->status;
    view->quote = order->quote;
    view->payment_kind = order->summary->payment_kind;
    view->refunded = refunded_amount(order);
    view->shipment = order->shipment;
    view->cancellable = buyer_may_cancel(order);
    view->cancel_refused = order->cancel ? order->cancel->refused : "";
    view->created_at = order->created_at;
    view->placed_at = order->summary->placed_at;
    view->next_action = order->next_action;
    view->expires_at = order->expires_at;
    view->failure = order->status == ORDER_STATUS_FAILED ? order->failure : NULL;
    return view;
}

StaffOrderView *view_for_staff(const Order *order)
{
    StaffOrderView *view = staff_order_view_new();
    view->order = view_for_buyer(order);
    /* The challenge's secret is the buyer's alone. */
    view->order->next_action = NULL;
    view->email = order->summary->email;
    view->customer_id = order->summary->customer_id;
    view->language = order->summary->language;
    view->shipping_address = order->shipping_address;
    view->billing = order->billing;
    view->refunds = order->refunds;
    view->n_refunds = order->n_refunds;
    view->steps = order->steps;
    view->n_steps = order->n_steps;
    view->refundable = refundable_amount(order);
    view->correlation_id = order->lineage ? order->lineage->correlation_id : "";
    if (order_is_cancelling(order) || order_is_cancelled(order)) {
        view->cancelled_by = order->cancel->by;
        view->cancel_reason = order->cancel->reason;
    }
    return view;
}

const Problem *get_order_as_buyer(Request *request)
{
    Visitor visitor;
    const Problem *problem = visitor_identify(request, &visitor);
    if (problem)
        return problem;

    Order *order;
    problem = store_read(&orders, visitor.order_id, &order, NULL);
    if (problem)
        return problem;
    if (!visitor_owns(&visitor, order))
        return problem_not_found("order");
    return reply(request, view_for_buyer(order));
}

const Problem *get_order_as_staff(Request *request)
{
    Order *order;
    const Problem *problem = store_read(&orders, request_parameter(request, "id"), &order, NULL);
    if (problem)
        return problem;
    return order ? reply(request, view_for_staff(order)) : problem_not_found("order");
}

static bool is_known_as(const Order *order, const char *name)
{
    return text_equal(order->summary->number, name) ||
           (order->lineage && text_equal(order->lineage->correlation_id, name));
}

/*
 * The trace service learns numbers and correlation ids from events, so only order knows those of
 * a checkout that is still open, or whose outcome is unsent.
 */
static const Problem *find_unannounced(const char *name, Order **order)
{
    Rows *rows;
    const Problem *problem =
        sql_run(SQL("SELECT state, key FROM orders"
                    " WHERE expires_at IS NOT NULL AND position($1 IN state) > 0"
                    " UNION ALL"
                    " SELECT state, key FROM outbox JOIN orders USING (key)"
                    " WHERE event_type IN ('OrderPlaced', 'OrderFailed')"
                    "   AND position($1 IN payload) > 0"
                    " ORDER BY key DESC LIMIT 100",
                    sql_bytes(bytes_of(name))),
                &rows);
    for (size_t i = 0; !problem && !*order && i < rows_count(rows); i++) {
        Order *candidate = rows_state(rows, i, 0, orders.type);
        if (is_known_as(candidate, name))
            *order = candidate;
    }
    return problem;
}

const Problem *get_order_for_trace(Request *request)
{
    const char *id = ((const OrderReference *)request->input)->order_id;
    Order *order;
    const Problem *problem = store_read(&orders, id, &order, NULL);
    if (!problem && !order)
        problem = find_unannounced(id, &order);
    if (problem)
        return problem;
    return order ? reply(request, view_for_staff(order)) : problem_not_found("order");
}
