#include "services/shipping/shipment.h"

#include "proto/shipping_events.pb-c.h"

const Aggregate shipments = {"shipments", &shipment__descriptor, COLUMNS("status", "label_id")};

Shipment *shipment_open(Change *change, const char *order_id)
{
    Shipment *shipment = change_open(change, &shipments, order_id);
    if (shipment->status == PARCEL_STATUS_UNSPECIFIED) {
        shipment->order_id = order_id;
        shipment->status = PARCEL_STATUS_WAITING;
        shipment->parcel = parcel_new();
    }
    return shipment;
}

Shipment *shipment_for(Change *change, Action *action)
{
    action->shipment = change_get(change, &shipments, action->order_id);
    return action->shipment;
}

bool shipment_has_left(const Shipment *shipment)
{
    return shipment->status == PARCEL_STATUS_DISPATCHED ||
           shipment->status == PARCEL_STATUS_DELIVERED;
}

void shipment_release_if_due(Change *change, Shipment *shipment)
{
    if (shipment->status != PARCEL_STATUS_WAITING || !shipment->paid ||
        !shipment->parcel->shipping_address)
        return;

    if (shipment->parcel->by_monolith)
        shipment->status = PARCEL_STATUS_WITH_MONOLITH;
    else
        shipment_want_label(change, shipment);
}

void shipment_want_label(Change *change, Shipment *shipment)
{
    shipment->label_source = carrier_in_use;
    shipment->label_id = "";
    shipment->parcel->refusal = "";
    shipment->status = PARCEL_STATUS_LABELLING;
    if (carrier_of(shipment)->is_manual)
        shipment_make_ready(change, shipment, &(Label){0});
    if (shipment->status == PARCEL_STATUS_LABELLING || shipment->parked)
        change_schedule(change, &settle_label, shipment->order_id, NULL, 0);
}

void shipment_make_ready(Change *change, Shipment *shipment, const Label *label)
{
    Parcel *parcel = shipment->parcel;
    shipment->status = PARCEL_STATUS_READY;
    parcel->carrier = text_or(label->carrier, shipment->label_source);
    parcel->label_url = text_or(label->url, "");
    parcel->tracking_code = text_or(label->tracking_code, "");
    parcel->tracking_url = text_or(label->tracking_url, "");

    LabelCreated *event = label_created_new();
    event->order_id = shipment->order_id;
    event->carrier = parcel->carrier;
    event->tracking_code = parcel->tracking_code;
    event->tracking_url = parcel->tracking_url;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
}

void shipment_dispatch(Change *change, Shipment *shipment)
{
    Parcel *parcel = shipment->parcel;
    shipment->status = PARCEL_STATUS_DISPATCHED;
    parcel->dispatched_at = change_now(change);

    ShipmentDispatched *event = shipment_dispatched_new();
    event->order_id = shipment->order_id;
    event->carrier = parcel->carrier;
    event->tracking_code = parcel->tracking_code;
    event->tracking_url = parcel->tracking_url;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
}

void shipment_deliver(Change *change, Shipment *shipment)
{
    shipment->status = PARCEL_STATUS_DELIVERED;
    shipment->parcel->tracking_status = "delivered";
    shipment->parcel->delivered_at = change_now(change);

    ShipmentDelivered *event = shipment_delivered_new();
    event->order_id = shipment->order_id;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
}
