#include "services/order/order.h"

const Aggregate orders = {"orders", &order__descriptor,
                          COLUMNS("status", "expires_at", "failed_at")};

bool order_is_open(const Order *order)
{
    return order && !order_was_placed(order) && !order->failure;
}

bool order_was_placed(const Order *order)
{
    return order && order->summary->placed_at != 0;
}

bool order_is_cancelling(const Order *order)
{
    return order->cancel && !order->cancel->accepted && text_is_empty(order->cancel->refused);
}

bool order_is_cancelled(const Order *order)
{
    return order->cancel && order->cancel->accepted;
}

Order *order_get_placed(Change *change, const char *id)
{
    Order *order = change_get(change, &orders, id);
    return order_was_placed(order) ? order : NULL;
}

/* The furthest fact wins, so the order in which they were learnt does not matter. */
static OrderStatus status_of(const Order *order)
{
    if (order_is_cancelled(order))
        return ORDER_STATUS_CANCELLED;
    if (order->failure)
        return ORDER_STATUS_FAILED;
    if (order->delivered)
        return ORDER_STATUS_DELIVERED;
    if (order->dispatched)
        return ORDER_STATUS_SHIPPED;
    if (order_is_cancelling(order))
        return ORDER_STATUS_CANCELLING;
    if (order->captured)
        return ORDER_STATUS_PAID;
    if (order_was_placed(order))
        return ORDER_STATUS_PLACED;
    return order->next_action ? ORDER_STATUS_REQUIRES_ACTION : ORDER_STATUS_PENDING;
}

void order_update_status(Order *order)
{
    order->status = status_of(order);
}

void order_publish(Change *change, const Order *order, const void *event)
{
    change_publish(change, "order.events", order->summary->id, event);
}
