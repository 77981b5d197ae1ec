/* The shipping service: labels, dispatch and tracking. */
#include "common/service/service.h"
#include "common/takeover/takeover.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "services/shipping/audit.h"
#include "services/shipping/easypost.h"
#include "services/shipping/shipment.h"

static const Route routes[] = {
    {"GET", "/admin/v1/shipments", ACCESS_ADMIN, list_parcels, &parcel_query__descriptor,
     &parcel_list__descriptor, .summary = "List the parcels to pack, or those of another status"},
    {"GET", "/admin/v1/shipments/{order}", ACCESS_ADMIN, show_parcel, .gives = &parcel__descriptor,
     .summary = "Read an order's parcel"},
    {"PATCH", "/admin/v1/shipments/{order}", ACCESS_ADMIN, mend_address,
     &mend_address_request__descriptor, &parcel__descriptor,
     .summary = "Mend an address that the carrier refused, and buy the label again"},
    {"POST", "/admin/v1/shipments/{order}/start", ACCESS_ADMIN, start_production,
     .gives = &parcel__descriptor,
     .summary = "Begin production, after which a buyer's cancel is too late"},
    {"POST", "/admin/v1/shipments/{order}/dispatch", ACCESS_ADMIN, dispatch_parcel,
     &dispatch_request__descriptor, &parcel__descriptor,
     .summary = "Hand the parcel to the carrier"},
    {"POST", "/admin/v1/shipments/{order}/deliver", ACCESS_ADMIN, mark_delivered,
     .gives = &parcel__descriptor, .summary = "Mark a parcel as delivered, where no carrier does"},
    {"POST", "/admin/v1/shipments/{order}/accept-cancel", ACCESS_ADMIN, accept_open_cancel,
     .gives = &parcel__descriptor,
     .summary = "Promise, for the monolith, that a parcel which is `cancelling` will never leave"},
    {"POST", "/webhooks/carrier", ACCESS_SIGNED, receive_carrier_webhook,
     .gives = &empty__descriptor, .summary = "Receive the carrier's tracking webhook"},
    {"POST", "/internal/audit/facts", ACCESS_SERVICE, audit_parcels, &audit_query__descriptor,
     &audit_page__descriptor, .summary = "Tell the audit what is known of some orders"},
    {0},
};

static const Subscription subscriptions[] = {
    {"order.events", &order_placed__descriptor, on_order_placed},
    {"order.events", &cancel_requested__descriptor, on_cancel_requested},
    {"payment.events", &payment_captured__descriptor, on_payment_captured},
    {0},
};

static const Problem *start(void)
{
    const Problem *problem = carriers_start();
    return problem ? problem : takeover_start(&shipments);
}

int main(int argc, char **argv)
{
    Service service = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&settle_label, &track_parcel),
        .settings = SETTINGS(carrier_settings, easypost_settings, takeover_settings),
        .start = start,
    };
    return service_main(&service, argc, argv);
}
