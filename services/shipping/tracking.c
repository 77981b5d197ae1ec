/* Webhooks repeat and come out of order, so each only prompts a read of where the parcel is. */
#include "common/store/store.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

static bool is_trackable(const Shipment *shipment)
{
    return shipment && (shipment->status == PARCEL_STATUS_READY ||
                        shipment->status == PARCEL_STATUS_DISPATCHED);
}

const Problem *record_progress(Change *change, void *action)
{
    const char *progress = ((Action *)action)->label.progress;
    Shipment *shipment = shipment_for(change, action);
    if (!is_trackable(shipment) || !progress ||
        text_equal(progress, shipment->parcel->tracking_status))
        return NULL;

    /* Nobody said that it left, but the carrier has it, and it must not be cancelled now. */
    if (shipment->status == PARCEL_STATUS_READY)
        shipment_dispatch(change, shipment);

    if (text_equal(progress, "delivered")) {
        shipment_deliver(change, shipment);
        return NULL;
    }
    shipment->parcel->tracking_status = progress;
    ShipmentTracked *event = shipment_tracked_new();
    event->order_id = shipment->order_id;
    event->status = progress;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
    return NULL;
}

static const Problem *track(const Job *job)
{
    Action action = {.order_id = job->key};
    const Problem *problem = store_read(&shipments, job->key, &action.shipment, NULL);
    if (problem || !is_trackable(action.shipment))
        return problem;

    problem = carrier_of(action.shipment)->read(action.shipment, &action.label);
    return problem ? problem : store_run(record_progress, &action);
}

const JobKind track_parcel = {.name = "track_parcel", .run = track};

static const Problem *prompt_tracking(Change *change, void *order_id)
{
    if (is_trackable(change_get(change, &shipments, order_id)))
        change_schedule(change, &track_parcel, order_id, NULL, 0);
    return NULL;
}

static const Problem *track_label(const char *label_id)
{
    Rows *rows;
    const Problem *problem =
        sql_run(SQL("SELECT key FROM shipments WHERE label_id = $1", sql_text(label_id)), &rows);
    if (problem || rows_count(rows) == 0)
        return problem;
    return store_run(prompt_tracking, (void *)rows_text(rows, 0, 0));
}

const Problem *receive_carrier_webhook(Request *request)
{
    const char *label_id = NULL;
    const Problem *problem = carriers_read_webhook(request, &label_id);
    if (!problem && label_id)
        problem = track_label(label_id);
    return problem ? problem : reply(request, empty_new());
}
