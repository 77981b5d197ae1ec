/* The order, its payment and its cancel come on two topics, and so in any order. */
#include "common/price/options.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

static void label_if_due(Change *change, Shipment *shipment)
{
    if (shipment->status == PARCEL_STATUS_WAITING && shipment->paid &&
        shipment->parcel->shipping_address)
        shipment_want_label(change, shipment);
}

static void pack_lines(Parcel *parcel, const Quote *quote)
{
    for (size_t i = 0; i < quote->n_lines; i++) {
        ParcelLine *line = parcel_line_new();
        line->line = line_with_defaults(quote->lines[i]);
        line->title = quote->lines[i]->title;
        APPEND(parcel, lines, line);
        if (__builtin_add_overflow(parcel->weight_grams, quote->lines[i]->weight_grams,
                                   &parcel->weight_grams))
            parcel->weight_grams = INT64_MAX;
    }
}

const Problem *on_order_placed(Change *change, const Event *event)
{
    const OrderPlaced *placed = event->message;
    Shipment *shipment = shipment_open(change, placed->order->id);
    Parcel *parcel = shipment->parcel;
    if (parcel->shipping_address || change_is_rehearsal(change))
        return NULL;

    parcel->order_number = placed->order->number;
    parcel->shipping_address = placed->shipping_address;
    parcel->shipping_method = placed->quote->shipping_method;
    pack_lines(parcel, placed->quote);
    label_if_due(change, shipment);
    return NULL;
}

const Problem *on_payment_captured(Change *change, const Event *event)
{
    const PaymentCaptured *captured = event->message;
    Shipment *shipment = shipment_open(change, captured->order_id);
    shipment->paid = true;
    label_if_due(change, shipment);
    return NULL;
}

/* NULL if it is not. */
static const char *why_too_late(const Shipment *shipment, Canceller by)
{
    if (shipment->status == PARCEL_STATUS_CANCELLED)
        return NULL;
    if (shipment_has_left(shipment))
        return "dispatched";
    if (by == CANCELLER_BUYER && shipment->parcel->started_at)
        return "in_production";
    return NULL;
}

static void refuse_cancel(Change *change, const CancelRequested *request, const char *reason)
{
    CancelRefused *refused = cancel_refused_new();
    refused->order_id = request->order_id;
    refused->attempt = request->attempt;
    refused->reason = reason;
    change_publish(change, SHIPPING_EVENTS, request->order_id, refused);
}

static void accept_cancel(Change *change, const CancelRequested *request, Shipment *shipment)
{
    if (shipment->parked || !text_is_empty(shipment->label_id))
        change_schedule(change, &settle_label, request->order_id, NULL, 0);

    shipment->status = PARCEL_STATUS_CANCELLED;
    shipment->cancelled_at = change_now(change);
    shipment->parcel->label_url = "";

    CancelAccepted *accepted = cancel_accepted_new();
    accepted->order_id = request->order_id;
    accepted->attempt = request->attempt;
    change_publish(change, SHIPPING_EVENTS, request->order_id, accepted);
}

const Problem *on_cancel_requested(Change *change, const Event *event)
{
    const CancelRequested *request = event->message;
    Shipment *shipment = shipment_open(change, request->order_id);
    if (shipment->cancel_attempt && request->attempt <= shipment->cancel_attempt)
        return NULL;

    shipment->cancel_attempt = request->attempt;
    const char *too_late = why_too_late(shipment, request->by);
    if (too_late)
        refuse_cancel(change, request, too_late);
    else
        accept_cancel(change, request, shipment);
    return NULL;
}
