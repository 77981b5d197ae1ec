/*
 * All that the service asks of whoever sells its labels. A transient problem means that the
 * outcome is unknown. A refusal is a `provider_refused`, and may set the label's `refusal`.
 */
#pragma once

#include "common/base/settings.h"
#include "common/http/server.h"
#include "services/shipping/state.pb-c.h"

typedef enum LabelStatus {
    LABEL_OFFERED,
    LABEL_BOUGHT,
    LABEL_VOIDED,
} LabelStatus;

/* The carrier's object for one parcel, as it was just seen. Any text may be NULL. */
typedef struct Label {
    const char *id;
    LabelStatus status;
    const char *offer;   /* what `buy` would buy */
    const char *refusal; /* for staff, and not for logs: it may quote the address */
    const char *carrier;
    const char *url;
    const char *tracking_code;
    const char *tracking_url;
    /* "delivered", a status of ShipmentTracked, or NULL until the carrier has the parcel. */
    const char *progress;
} Label;

typedef struct Carrier {
    const char *name;
    /* Staff send the parcel and enter its tracking code. None of the calls below is made. */
    bool is_manual;

    /* Checks the settings. */
    const Problem *(*start)(void);
    /* Gets an offer, which costs nothing and may be left unused. */
    const Problem *(*create)(const Shipment *shipment, Label *label);
    /* These three act on the shipment's `label_id`. The carrier must sell that at most once. */
    const Problem *(*read)(const Shipment *shipment, Label *label);
    const Problem *(*buy)(const Shipment *shipment, Label *label);
    const Problem *(*void_label)(const Shipment *shipment, Label *label);
    /* Checks the signature. `label_id` is NULL unless a parcel may have moved. */
    const Problem *(*read_webhook)(const Request *request, const char **label_id);
} Carrier;

/* Where parcels leave from. */
extern Address sender;
extern int64_t packaging_grams;

/* The name of the carrier for new shipments. */
extern const char *carrier_in_use;

extern const Setting carrier_settings[];

const Problem *carriers_start(void);

/* A shipment stays with its carrier when the setting changes. */
const Carrier *carrier_of(const Shipment *shipment);

/* Offers the request to each carrier that has webhooks. */
const Problem *carriers_read_webhook(const Request *request, const char **label_id);
