#include "common/store/store.h"
#include "services/stock/stock.h"

/* An order that is not known yet gets a released row, which refuses its late reserve. */
static const Problem *release(Change *change, const char *order_id)
{
    Reservation *reservation = change_open(change, &reservations, order_id);
    if (reservation->status == RESERVATION_STATUS_SHIPPED)
        return NULL;

    reservation_move(change, reservation, level_release);
    reservation->status = RESERVATION_STATUS_RELEASED;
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
