#include "services/order/progress.h"

#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/order/order.h"

static OrderShipment *shipment_of(Order *order)
{
    if (!order->shipment)
        order->shipment = order_shipment_new();
    return order->shipment;
}

static void set_tracking(Order *order, const char *carrier, const char *code, const char *url)
{
    OrderShipment *shipment = shipment_of(order);
    shipment->carrier = carrier;
    shipment->tracking_code = code;
    shipment->tracking_url = url;
}

/* Any news from the carrier proves the dispatch, so its event need not have come first. */
static void mark_dispatched(Change *change, Order *order)
{
    if (order->dispatched)
        return;
    OrderShipment *shipment = shipment_of(order);
    shipment->status = "dispatched";
    order->dispatched = true;
    order_update_status(order);

    OrderShipped *shipped = order_shipped_new();
    shipped->order = order->summary;
    shipped->carrier = shipment->carrier;
    shipped->tracking_code = shipment->tracking_code;
    shipped->tracking_url = shipment->tracking_url;
    order_publish(change, order, shipped);
}

const Problem *on_payment_captured(Change *change, const Event *event)
{
    const PaymentCaptured *captured = event->message;
    Order *order = order_get_placed(change, captured->order_id);
    if (!order)
        return NULL;

    order->captured = true;
    order_update_status(order);
    return NULL;
}

const Problem *on_label_created(Change *change, const Event *event)
{
    const LabelCreated *label = event->message;
    Order *order = order_get_placed(change, label->order_id);
    if (!order || order->shipment)
        return NULL;

    set_tracking(order, label->carrier, label->tracking_code, label->tracking_url);
    order->shipment->status = "label_created";
    return NULL;
}

const Problem *on_label_voided(Change *change, const Event *event)
{
    const LabelVoided *voided = event->message;
    Order *order = order_get_placed(change, voided->order_id);
    if (order && !order->dispatched)
        shipment_of(order)->status = "voided";
    return NULL;
}

const Problem *on_production_started(Change *change, const Event *event)
{
    const ProductionStarted *started = event->message;
    Order *order = order_get_placed(change, started->order_id);
    if (order)
        order->in_production = true;
    return NULL;
}

const Problem *on_shipment_dispatched(Change *change, const Event *event)
{
    const ShipmentDispatched *parcel = event->message;
    Order *order = order_get_placed(change, parcel->order_id);
    if (!order)
        return NULL;

    set_tracking(order, parcel->carrier, parcel->tracking_code, parcel->tracking_url);
    mark_dispatched(change, order);
    return NULL;
}

const Problem *on_shipment_tracked(Change *change, const Event *event)
{
    const ShipmentTracked *tracked = event->message;
    Order *order = order_get_placed(change, tracked->order_id);
    if (!order || order->delivered || event->occurred_at < order->tracked_at)
        return NULL;

    mark_dispatched(change, order);
    order->shipment->status = tracked->status;
    order->tracked_at = event->occurred_at;
    return NULL;
}

const Problem *on_shipment_delivered(Change *change, const Event *event)
{
    const ShipmentDelivered *parcel = event->message;
    Order *order = order_get_placed(change, parcel->order_id);
    if (!order || order->delivered)
        return NULL;

    mark_dispatched(change, order);
    order->shipment->status = "delivered";
    order->delivered = true;
    order_update_status(order);

    OrderDelivered *delivered = order_delivered_new();
    delivered->order = order->summary;
    order_publish(change, order, delivered);
    return NULL;
}
