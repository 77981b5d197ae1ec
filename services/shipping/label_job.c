/*
 * The job that gives a paid order one label, and a cancelled order none. The carrier's id is
 * committed before the purchase, so a run that follows a crash finds what was bought.
 */
#include "common/provider/provider.h"
#include "common/store/store.h"
#include "services/shipping/shipment.h"

typedef const Problem *LabelCall(const Shipment *shipment, Label *label);

/* A call that failed may have worked all the same, now or in an earlier run. */
static const Problem *call_and_verify(LabelCall *call, Action *action, LabelStatus goal)
{
    const Problem *problem = call(action->shipment, &action->label);
    if (!problem && action->label.status >= goal)
        return NULL;

    Label seen = {0};
    const Problem *unread = carrier_of(action->shipment)->read(action->shipment, &seen);
    if (unread)
        return unread;
    if (seen.status >= goal) {
        action->label = seen;
        return NULL;
    }
    return problem ? problem : problem_new(422, "provider_refused", "The carrier rejected it.");
}

/* Leaves the label that `label_id` names in the action, unless a cancel came first. */
static const Problem *find_offer(const Carrier *carrier, Action *action)
{
    if (!text_is_empty(action->shipment->label_id))
        return carrier->read(action->shipment, &action->label);

    const Problem *problem = carrier->create(action->shipment, &action->label);
    if (!problem)
        problem = store_run(record_offer, action);
    if (!problem && action->shipment->status == PARCEL_STATUS_LABELLING &&
        !text_equal(action->shipment->label_id, action->label.id))
        return problem_unavailable("Another run is buying this label.");
    return problem;
}

static const Problem *buy_label(Action *action)
{
    const Carrier *carrier = carrier_of(action->shipment);
    const Problem *problem = find_offer(carrier, action);
    if (problem || action->shipment->status != PARCEL_STATUS_LABELLING)
        return problem;

    if (action->label.status == LABEL_OFFERED)
        problem = call_and_verify(carrier->buy, action, LABEL_BOUGHT);
    return problem ? problem : store_run(record_purchase, action);
}

/* Shows the refusal to staff, and parks the job unless the order no longer needs a label. */
static const Problem *give_up(Action *action, const Problem *refusal)
{
    action->label.refusal = text_or(action->label.refusal, refusal->detail);
    const Problem *problem = store_run(record_refusal, action);
    if (problem)
        return problem;
    return action->shipment->status == PARCEL_STATUS_REFUSED ? refusal : NULL;
}

static const Problem *void_label(Action *action)
{
    const Carrier *carrier = carrier_of(action->shipment);
    const Problem *problem = carrier->read(action->shipment, &action->label);
    if (!problem && action->label.status == LABEL_BOUGHT)
        problem = call_and_verify(carrier->void_label, action, LABEL_VOIDED);
    return problem ? problem : store_run(record_void, action);
}

static bool may_have_unwanted_label(const Shipment *shipment)
{
    return shipment->status == PARCEL_STATUS_CANCELLED && !text_is_empty(shipment->label_id) &&
           !shipment->label_voided;
}

static const Problem *settle(const Job *job)
{
    Action action = {.order_id = job->key};
    const Problem *problem = store_read(&shipments, job->key, &action.shipment, NULL);
    if (problem || !action.shipment)
        return problem;

    if (action.shipment->parked)
        problem = store_run(resume_label, &action);
    if (!problem && action.shipment->status == PARCEL_STATUS_LABELLING)
        problem = buy_label(&action);
    if (problem && provider_refused(problem))
        problem = give_up(&action, problem);
    if (!problem && may_have_unwanted_label(action.shipment))
        problem = void_label(&action);
    return problem;
}

const JobKind settle_label = {.name = "settle_label", .run = settle, .concurrency = 256};
