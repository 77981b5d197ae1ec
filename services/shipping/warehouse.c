/* What staff, or a monolith, do with a parcel. Each may be repeated. */
#include "common/service/staff.h"
#include "common/store/store.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

static const Problem *cancelled(void)
{
    return problem_new(409, "cancelled", "The order is cancelled.");
}

const Problem *decide_start(Change *change, void *action)
{
    Shipment *shipment = shipment_for(change, action);
    if (!shipment)
        return problem_not_found("shipment");
    if (shipment->status == PARCEL_STATUS_CANCELLED)
        return cancelled();
    if (shipment->parcel->started_at || shipment_has_left(shipment))
        return NULL;

    shipment->parcel->started_at = change_now(change);
    staff_record(change, staff_deed("start", shipment->order_id, NULL));
    ProductionStarted *event = production_started_new();
    event->order_id = shipment->order_id;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
    review_open_cancel(change, shipment);
    return NULL;
}

static const Problem *take_tracking(Parcel *parcel, const DispatchRequest *request)
{
    if (text_is_empty(text_or(request->tracking_code, parcel->tracking_code)))
        return problem_in_field("/tracking_code", "is required where Pazar bought no label");

    if (!text_is_empty(request->tracking_code) &&
        !text_equal(request->tracking_code, parcel->tracking_code)) {
        parcel->tracking_code = request->tracking_code;
        parcel->tracking_url = "";
    }
    parcel->carrier = text_or(request->carrier, parcel->carrier);
    parcel->tracking_url = text_or(request->tracking_url, parcel->tracking_url);
    return NULL;
}

/* A monolith reports what it has done, with a label of its own. */
static bool may_leave(const Shipment *shipment)
{
    return shipment->status == PARCEL_STATUS_READY || shipment->parcel->by_monolith;
}

const Problem *decide_dispatch(Change *change, void *action)
{
    const DispatchRequest *request = ((Action *)action)->request;
    Shipment *shipment = shipment_for(change, action);
    if (shipment && shipment->status == PARCEL_STATUS_CANCELLED)
        return cancelled();

    if (shipment && shipment_has_left(shipment)) {
        const char *code = shipment->parcel->tracking_code;
        if (text_equal(text_or(request->tracking_code, code), code))
            return NULL;
        return problem_new(409, "already_dispatched", "It left with the tracking code %s.", code);
    }
    /* An order that was placed a moment ago is not known here yet, so this is no 404. */
    if (!shipment || !may_leave(shipment))
        return problem_new(409, "no_label", "The order has no label yet, or does not exist.");

    const Problem *problem = take_tracking(shipment->parcel, request);
    if (problem)
        return problem;

    staff_record(change, staff_deed("dispatch", shipment->order_id, NULL));
    shipment_dispatch(change, shipment);
    review_open_cancel(change, shipment);
    return NULL;
}

const Problem *decide_delivery(Change *change, void *action)
{
    Shipment *shipment = shipment_for(change, action);
    if (!shipment)
        return problem_not_found("shipment");
    if (!shipment_has_left(shipment))
        return problem_new(409, "not_dispatched", "The parcel has not been dispatched.");

    if (shipment->status == PARCEL_STATUS_DISPATCHED) {
        staff_record(change, staff_deed("deliver", shipment->order_id, NULL));
        shipment_deliver(change, shipment);
    }
    return NULL;
}

const Problem *decide_new_address(Change *change, void *action)
{
    const MendAddressRequest *request = ((Action *)action)->request;
    Shipment *shipment = shipment_for(change, action);
    if (!shipment)
        return problem_not_found("shipment");
    if (shipment->status == PARCEL_STATUS_CANCELLED)
        return cancelled();

    Parcel *parcel = shipment->parcel;
    if (shipment->status == PARCEL_STATUS_REFUSED) {
        staff_record(change, staff_deed("mend_address", shipment->order_id, NULL));
        parcel->shipping_address = request->shipping_address;
        shipment_want_label(change, shipment);
        return NULL;
    }
    if (parcel->shipping_address && bytes_equal(message_pack(parcel->shipping_address),
                                                message_pack(request->shipping_address)))
        return NULL;
    return problem_new(409, "not_refused", "Only an address that was refused can be mended.");
}

static const Problem *act(Request *request, Decision *decide)
{
    Action action = {.order_id = request_parameter(request, "order"), .request = request->input};
    const Problem *problem = store_run(decide, &action);
    return problem ? problem : reply(request, parcel_of(action.shipment));
}

const Problem *start_production(Request *request)
{
    return act(request, decide_start);
}

const Problem *dispatch_parcel(Request *request)
{
    return act(request, decide_dispatch);
}

const Problem *mark_delivered(Request *request)
{
    return act(request, decide_delivery);
}

const Problem *mend_address(Request *request)
{
    return act(request, decide_new_address);
}

const Problem *accept_open_cancel(Request *request)
{
    return act(request, decide_open_cancel);
}
