#include <glib.h>

#include "services/stock/stock.h"

static bool has_restocked(const Reservation *reservation, const char *refund_id)
{
    for (size_t i = 0; i < reservation->n_restocked_refunds; i++) {
        if (text_equal(reservation->restocked_refunds[i], refund_id))
            return true;
    }
    return false;
}

/* No more can come back than went out. */
static void restock_line(Change *change, const Reservation *reservation, const RefundedLine *line)
{
    ReservedItem *item = reservation_item(reservation, line->sku);
    int64_t quantity = item ? MIN(line->quantity, item->quantity - item->restocked) : 0;
    if (quantity <= 0)
        return;

    item->restocked += quantity;
    Level *level = change_get(change, &levels, line->sku);
    if (level)
        level_restock(level, quantity);
}

const Problem *on_order_refunded(Change *change, const Event *event)
{
    const OrderRefunded *refunded = event->message;
    if (!refunded->restock)
        return NULL;

    Reservation *reservation = change_get(change, &reservations, refunded->order->id);
    if (!reservation || reservation->status != RESERVATION_STATUS_SHIPPED ||
        has_restocked(reservation, refunded->refund_id))
        return NULL;

    APPEND(reservation, restocked_refunds, refunded->refund_id);
    for (size_t i = 0; i < refunded->n_lines; i++)
        restock_line(change, reservation, refunded->lines[i]);
    return NULL;
}
