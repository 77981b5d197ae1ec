/* What the label job commits between its calls. A cancel may have come before any of these. */
#include "common/jobs/parked.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

/* How long after a cancel a carrier may still act on a purchase that it never answered. */
#define DOUBT_LASTS (10 * MINUTES)

/* The shipment, if it is in that status. */
static Shipment *shipment_in(Change *change, Action *action, ParcelStatus status)
{
    Shipment *shipment = shipment_for(change, action);
    return shipment && shipment->status == status ? shipment : NULL;
}

/* The address was mended, the order cancelled or the dead letter replayed. */
const Problem *resume_label(Change *change, void *action)
{
    Shipment *shipment = shipment_for(change, action);
    if (!shipment)
        return problem_not_found("shipment");

    shipment->parked = false;
    job_unpark(change, &settle_label, shipment->order_id);
    /* An address can be mended only while it is refused, so never under a purchase. */
    if (shipment->status == PARCEL_STATUS_REFUSED) {
        shipment->status = PARCEL_STATUS_LABELLING;
        shipment->parcel->refusal = "";
    }
    return NULL;
}

const Problem *record_offer(Change *change, void *action)
{
    const Label *label = &((Action *)action)->label;
    Shipment *shipment = shipment_in(change, action, PARCEL_STATUS_LABELLING);
    if (shipment && text_is_empty(shipment->label_id))
        shipment->label_id = label->id;
    return NULL;
}

const Problem *record_refusal(Change *change, void *action)
{
    const Label *label = &((Action *)action)->label;
    Shipment *shipment = shipment_in(change, action, PARCEL_STATUS_LABELLING);
    if (shipment) {
        shipment->status = PARCEL_STATUS_REFUSED;
        shipment->parked = true;
        shipment->parcel->refusal = label->refusal;
    }
    return NULL;
}

const Problem *record_purchase(Change *change, void *action)
{
    const Label *label = &((Action *)action)->label;
    Shipment *shipment = shipment_in(change, action, PARCEL_STATUS_LABELLING);
    if (shipment && text_equal(shipment->label_id, label->id))
        shipment_make_ready(change, shipment, label);
    return NULL;
}

/* Looks again after as long as has passed since the cancel, so the pauses double. */
static void watch_for_late_purchase(Change *change, const Shipment *shipment)
{
    int64_t passed = change_now(change) - shipment->cancelled_at;
    if (passed < DOUBT_LASTS)
        change_schedule(change, &settle_label, shipment->order_id, NULL,
                        passed > SECONDS ? passed : SECONDS);
}

const Problem *record_void(Change *change, void *action)
{
    const Label *label = &((Action *)action)->label;
    Shipment *shipment = shipment_in(change, action, PARCEL_STATUS_CANCELLED);
    if (!shipment || shipment->label_voided)
        return NULL;
    if (label->status == LABEL_OFFERED) {
        watch_for_late_purchase(change, shipment);
        return NULL;
    }

    shipment->label_voided = true;
    LabelVoided *event = label_voided_new();
    event->order_id = shipment->order_id;
    change_publish(change, SHIPPING_EVENTS, shipment->order_id, event);
    return NULL;
}
