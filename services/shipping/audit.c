#include "services/shipping/audit.h"

#include "services/shipping/shipment.h"

static void testify(AuditFacts *facts, const void *state)
{
    const Shipment *shipment = state;
    AuditParcel *told = facts->parcel = audit_parcel_new();
    told->status = shipment->status;
    told->by_monolith = shipment->parcel->by_monolith;
    told->uses_carrier = !text_is_empty(shipment->label_id) && !shipment->label_voided;
}

const Problem *audit_parcels(Request *request)
{
    return audit_reply_facts(request, &shipments, testify);
}
