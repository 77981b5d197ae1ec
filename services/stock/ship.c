#include "services/stock/stock.h"

const Problem *on_order_shipped(Change *change, const Event *event)
{
    const OrderShipped *shipped = event->message;
    Reservation *reservation = change_get(change, &reservations, shipped->order->id);
    if (!reservation || reservation->status == RESERVATION_STATUS_SHIPPED)
        return NULL;

    /* Its units may be another buyer's by now, so somebody has to count the shelf. */
    if (reservation->status == RESERVATION_STATUS_RELEASED)
        return problem_new(409, "released", "The order shipped after its stock was released.");

    reservation_move(change, reservation, level_ship);
    reservation->status = RESERVATION_STATUS_SHIPPED;
    return NULL;
}
