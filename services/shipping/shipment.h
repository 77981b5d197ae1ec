/*
 * The rules of a shipment. Payment, label, production, dispatch and cancel all meet in its one
 * row, so whichever of them commits first has won.
 */
#pragma once

#include "common/events/event.h"
#include "common/jobs/job.h"
#include "services/shipping/carrier.h"

#define SHIPPING_EVENTS "shipping.events"

extern const Aggregate shipments;

/* The input of a decision about one shipment. */
typedef struct Action {
    const char *order_id;
    /* From the warehouse: the request's body. */
    const void *request;
    /* From a job: what the carrier said. */
    Label label;
    Shipment *shipment; /* the outcome */
} Action;

/* shipment.c */

/* Gives the order's shipment, or a waiting one if there is none. */
Shipment *shipment_open(Change *change, const char *order_id);

/* Gives the action's shipment, or NULL, and keeps it as the outcome. */
Shipment *shipment_for(Change *change, Action *action);

bool shipment_has_left(const Shipment *shipment);

/* Once the order and its payment have both come, the side that packs it may begin. */
void shipment_release_if_due(Change *change, Shipment *shipment);

/* The changes of status that more than one use case makes, each with its event or job. */
void shipment_want_label(Change *change, Shipment *shipment);
void shipment_make_ready(Change *change, Shipment *shipment, const Label *label);
void shipment_dispatch(Change *change, Shipment *shipment);
void shipment_deliver(Change *change, Shipment *shipment);

/* follow_order.c */

EventHandler on_order_placed;
EventHandler on_payment_captured;

/* cancel.c */

EventHandler on_cancel_requested;
Decision decide_open_cancel;

/* Answers a cancel that was left open, if what has just changed settles it. */
void review_open_cancel(Change *change, Shipment *shipment);

/* label_records.c */

Decision resume_label;
Decision record_offer;
Decision record_refusal;
Decision record_purchase;
Decision record_void;

/* label_job.c */

extern const JobKind settle_label;

/* warehouse.c */

Decision decide_start;
Decision decide_dispatch;
Decision decide_delivery;
Decision decide_new_address;
Handler start_production;
Handler dispatch_parcel;
Handler mark_delivered;
Handler mend_address;
Handler accept_open_cancel;

/* tracking.c */

extern const JobKind track_parcel;
Decision record_progress;
Handler receive_carrier_webhook;

/* show.c */

Parcel *parcel_of(const Shipment *shipment);
Handler show_parcel;
Handler list_parcels;
