/* EasyPost's shipments API as a Carrier. */
#pragma once

#include "services/shipping/carrier.h"
#include "services/shipping/easypost.pb-c.h"

/* easypost.c */

extern const Carrier easypost;
extern const Setting easypost_settings[];

/* easypost_json.c */

EasyPostCreateJson *easypost_draft(const Shipment *shipment);

/* Looks `method` up in "standard=Ground,express=Express". NULL if it is not there. */
const char *easypost_service(const char *services, const char *method);

/* The offer is the cheapest rate of `service`, or of all if that is NULL. */
Label easypost_label(const EasyPostShipmentJson *json, const char *service);

/* A tracker's status as a Label's `progress`. */
const char *easypost_progress(const char *status);
