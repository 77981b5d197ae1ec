#include "services/cart/ordered.h"

#include "proto/order_events.pb-c.h"
#include "services/cart/carts.h"
#include "services/cart/decode.h"

/* An older order's mark is gone, so its event could no longer be told from a replay. */
#define REMEMBERED_FOR (7 * DAYS)

static const Problem *empty_carts(Event *events, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        const OrderPlaced *placed = decode_event(&events[i], &order_placed__descriptor);
        if (!placed || text_is_empty(placed->cart_id) ||
            placed->order->placed_at < time_now() - REMEMBERED_FOR)
            continue;

        const Problem *problem = carts_take_out(placed->cart_id, placed->order->id, placed->quote,
                                                REMEMBERED_FOR + HOURS);
        if (problem)
            return problem;
    }
    return NULL;
}

const Feed placed_orders = {
    .topics = (const char *const[]){"order.events", NULL},
    .group = "cart",
    .apply = empty_carts,
};
