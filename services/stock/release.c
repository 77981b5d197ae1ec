#include "common/store/store.h"
#include "services/stock/stock.h"

static int64_t retention_ms;

const Setting release_settings[] = {
    {"released-retention", "How long a released reservation is kept, to refuse a late reserve.",
     "30d", .duration = &retention_ms, .min = 1 * SECONDS},
    {0},
};

/* An order that is not known yet gets a released row, which refuses its late reserve. */
static const Problem *release(Change *change, const char *order_id)
{
    Reservation *reservation = change_open(change, &reservations, order_id);
    if (reservation->status == RESERVATION_STATUS_SHIPPED ||
        reservation->status == RESERVATION_STATUS_RELEASED)
        return NULL;

    reservation_move(change, reservation, level_release);
    reservation->status = RESERVATION_STATUS_RELEASED;
    reservation->released_at = change_now(change);
    reservation->n_items = 0;
    return NULL;
}

static const Problem *decide_release(Change *change, void *input)
{
    const OrderReference *reference = input;
    return release(change, reference->order_id);
}

const Problem *release_stock(Request *request)
{
    const Problem *problem = store_run(decide_release, request->input);
    return problem ? problem : reply(request, empty_new());
}

const Problem *on_order_failed(Change *change, const Event *event)
{
    const OrderFailed *failed = event->message;
    return release(change, failed->order_id);
}

const Problem *on_order_cancelled(Change *change, const Event *event)
{
    const OrderCancelled *cancelled = event->message;
    return release(change, cancelled->order->id);
}

const Problem *prune_released(void)
{
    return sql_prune(SQL("DELETE FROM reservations WHERE key = ANY(ARRAY("
                         "    SELECT key FROM reservations WHERE released_at < $1"
                         "    ORDER BY released_at LIMIT 5000 FOR UPDATE SKIP LOCKED))",
                         sql_time(time_now() - retention_ms)));
}
