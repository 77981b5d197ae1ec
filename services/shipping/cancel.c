/*
 * Answers cancels. Only the side that packs an order can promise that it will not leave, so the
 * cancel of a monolith's order stays open until the monolith accepts it or reports it too late.
 */
#include "common/service/staff.h"
#include "common/takeover/takeover.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

/* NULL if it is not. */
static const char *why_too_late(const Shipment *shipment)
{
    const Parcel *parcel = shipment->parcel;
    if (shipment->status == PARCEL_STATUS_CANCELLED)
        return NULL;
    if (shipment_has_left(shipment))
        return "dispatched";
    if (parcel->cancel_asked_by == CANCELLER_BUYER && parcel->started_at)
        return "in_production";
    return NULL;
}

/* Until OrderPlaced has told when the order was placed, it may be either side's. */
static bool monolith_may_dispatch(Change *change, const Shipment *shipment)
{
    if (shipment->status == PARCEL_STATUS_CANCELLED)
        return false;
    if (!shipment->parcel->shipping_address)
        return !takeover_includes_all(change);
    return shipment->parcel->by_monolith;
}

static void refuse_cancel(Change *change, Shipment *shipment, const char *reason)
{
    shipment->parcel->cancel_asked_by = CANCELLER_UNSPECIFIED;

    CancelRefused *refused = cancel_refused_new();
    refused->order_id = shipment->order_id;
    refused->attempt = shipment->cancel_attempt;
    refused->reason = reason;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, refused);

    if (shipment->status == PARCEL_STATUS_CANCELLING) {
        shipment->status = PARCEL_STATUS_WAITING;
        shipment_release_if_due(change, shipment);
    }
}

static void accept_cancel(Change *change, Shipment *shipment)
{
    if (shipment->parked || !text_is_empty(shipment->label_id))
        change_schedule(change, &settle_label, shipment->order_id, NULL, 0);

    shipment->status = PARCEL_STATUS_CANCELLED;
    shipment->cancelled_at = change_now(change);
    shipment->parcel->cancel_asked_by = CANCELLER_UNSPECIFIED;
    shipment->parcel->label_url = "";

    CancelAccepted *accepted = cancel_accepted_new();
    accepted->order_id = shipment->order_id;
    accepted->attempt = shipment->cancel_attempt;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, accepted);
}

static void answer(Change *change, Shipment *shipment)
{
    const char *too_late = why_too_late(shipment);
    if (too_late)
        refuse_cancel(change, shipment, too_late);
    else if (monolith_may_dispatch(change, shipment))
        shipment->status = PARCEL_STATUS_CANCELLING;
    else
        accept_cancel(change, shipment);
}

void review_open_cancel(Change *change, Shipment *shipment)
{
    if (shipment->parcel->cancel_asked_by)
        answer(change, shipment);
}

const Problem *on_cancel_requested(Change *change, const Event *event)
{
    const CancelRequested *request = event->message;
    Shipment *shipment = shipment_open(change, request->order_id);
    if (shipment->cancel_attempt && request->attempt <= shipment->cancel_attempt)
        return NULL;

    shipment->cancel_attempt = request->attempt;
    shipment->parcel->cancel_asked_by = request->by ? request->by : CANCELLER_STAFF;
    answer(change, shipment);
    return NULL;
}

const Problem *decide_open_cancel(Change *change, void *action)
{
    Shipment *shipment = shipment_for(change, action);
    if (!shipment)
        return problem_not_found("shipment");
    if (shipment->status == PARCEL_STATUS_CANCELLED)
        return NULL;
    if (shipment->status != PARCEL_STATUS_CANCELLING)
        return problem_new(409, "not_cancelling", "No cancel of this order waits for an answer.");

    staff_record(change, staff_deed("accept_cancel", shipment->order_id, NULL));
    accept_cancel(change, shipment);
    return NULL;
}
