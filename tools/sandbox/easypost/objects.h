/* EasyPost's objects, as JSON. */
#pragma once

#include "tools/sandbox/json.h"
#include "tools/sandbox/state.pb-c.h"

/* False if the shipment has no rate with that id. */
bool shipment_select_rate(SandboxShipment *shipment, const char *rate_id);

bool shipment_is_bought(const SandboxShipment *shipment);

/* Its tracker's status, or "unknown" before the label is bought. */
const char *shipment_status(const SandboxShipment *shipment);

void shipment_add_scan(SandboxShipment *shipment, const char *status);
void shipment_store(SandboxShipment *shipment);

/* `refund_status` may be NULL. */
void put_shipment(Buffer *json, const SandboxShipment *shipment, const char *refund_status);
void put_tracker(Buffer *json, const char *name, const SandboxShipment *shipment);
