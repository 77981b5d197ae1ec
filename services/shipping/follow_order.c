/* The order and its payment come on two topics, and so in any order. */
#include "common/price/options.h"
#include "common/takeover/takeover.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

#include <stdckdint.h>

static void pack_lines(Parcel *parcel, const Quote *quote)
{
    for (size_t i = 0; i < quote->n_lines; i++) {
        ParcelLine *line = parcel_line_new();
        line->line = line_with_defaults(quote->lines[i]);
        line->title = quote->lines[i]->title;
        APPEND(parcel, lines, line);
        if (ckd_add(&parcel->weight_grams, parcel->weight_grams, quote->lines[i]->weight_grams))
            parcel->weight_grams = INT64_MAX;
    }
}

static void leave_to_monolith(Change *change, Shipment *shipment)
{
    shipment->parcel->by_monolith = true;
    ShipmentLeftToMonolith *event = shipment_left_to_monolith_new();
    event->order_id = shipment->order_id;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
}

const Problem *on_order_placed(Change *change, const Event *event)
{
    const OrderPlaced *placed = event->message;
    Shipment *shipment = shipment_open(change, placed->order->id);
    Parcel *parcel = shipment->parcel;
    bool is_ours = takeover_includes(change, placed->order);
    if (parcel->shipping_address || change_is_rehearsal(change))
        return NULL;

    parcel->order_number = placed->order->number;
    parcel->shipping_address = placed->shipping_address;
    parcel->shipping_method = placed->quote->shipping_method;
    pack_lines(parcel, placed->quote);
    if (!is_ours)
        leave_to_monolith(change, shipment);
    review_open_cancel(change, shipment);
    shipment_release_if_due(change, shipment);
    return NULL;
}

const Problem *on_payment_captured(Change *change, const Event *event)
{
    const PaymentCaptured *captured = event->message;
    Shipment *shipment = shipment_open(change, captured->order_id);
    shipment->paid = true;
    shipment_release_if_due(change, shipment);
    return NULL;
}
