#include "common/price/stored_rules.h"
#include "common/redis/redis.h"
#include "common/service/order_token.h"
#include "common/service/service.h"
#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/order/audit.h"
#include "services/order/cancel.h"
#include "services/order/checkout.h"
#include "services/order/claims.h"
#include "services/order/declines.h"
#include "services/order/outcome.h"
#include "services/order/pause.h"
#include "services/order/peers.h"
#include "services/order/progress.h"
#include "services/order/recovery.h"
#include "services/order/refund.h"
#include "services/order/rules.h"
#include "services/order/view.h"

static const Route routes[] = {
    {"POST", "/v1/orders", ACCESS_PUBLIC, check_out, &checkout_request__descriptor,
     &order_view__descriptor, .status = 201, .needs_idempotency_key = true, .gate = &checkout_gate,
     .summary = "Place an order"},
    {"GET", "/v1/orders/{id}", ACCESS_BUYER, get_order_as_buyer, NULL, &order_view__descriptor,
     .summary = "Read your order"},
    {"POST", "/v1/orders/{id}/cancel", ACCESS_BUYER, cancel_as_buyer,
     &order_cancel_request__descriptor, &order_view__descriptor, .status = 202,
     .summary = "Cancel your order, until its production starts"},

    {"GET", "/admin/v1/orders/{id}", ACCESS_ADMIN, get_order_as_staff, NULL,
     &staff_order_view__descriptor, .summary = "Read an order with its buyer and refunds"},
    {"POST", "/admin/v1/orders/{id}/cancel", ACCESS_ADMIN, cancel_as_staff,
     &order_cancel_request__descriptor, &staff_order_view__descriptor, .status = 202,
     .summary = "Cancel an order, until it is dispatched"},
    {"POST", "/admin/v1/orders/{id}/refunds", ACCESS_ADMIN, refund_order,
     &order_refund_request__descriptor, &order_refund__descriptor, .status = 202,
     .needs_idempotency_key = true, .summary = "Refund an amount, or some lines"},

    {"GET", "/admin/v1/checkout", ACCESS_ADMIN, get_pauses, NULL, &pauses__descriptor,
     .summary = "Show what is paused"},
    {"POST", "/admin/v1/checkout/pause", ACCESS_ADMIN, pause_checkout, &pause_request__descriptor,
     &pauses__descriptor, .summary = "Stop taking orders, or those for one SKU"},
    {"POST", "/admin/v1/checkout/resume", ACCESS_ADMIN, resume_checkout, &pause_request__descriptor,
     &pauses__descriptor, .summary = "Take orders again, or those for one SKU"},

    {"GET", "/admin/v1/coupon-uses/{code}", ACCESS_ADMIN, get_coupon_uses, NULL,
     &coupon_uses__descriptor, .summary = "Count a coupon's uses"},
    {"POST", "/admin/v1/order-rules/check", ACCESS_ADMIN, check_rules,
     &order_rules_check__descriptor, &order_rules_missing__descriptor, .max_body = 8 << 20,
     .summary = "Count the price rules that have not reached checkout yet"},
    {"POST", "/admin/v1/order-quotes", ACCESS_ADMIN, quote_from_own_rules,
     &quote_request__descriptor, &quote__descriptor,
     .summary = "Price lines as checkout would at this moment"},

    {"POST", "/internal/audit/facts", ACCESS_SERVICE, audit_orders, &audit_query__descriptor,
     &audit_page__descriptor, .summary = "Tell the audit what is known of some orders"},
    {"POST", "/internal/audit/recount", ACCESS_SERVICE, audit_coupons, &empty__descriptor,
     &audit_recount__descriptor, .summary = "Compare each coupon's uses with its live orders"},
    {"POST", "/internal/order", ACCESS_SERVICE, get_order_for_trace, &order_reference__descriptor,
     .gives = &staff_order_view__descriptor},
    {0},
};

static const Subscription subscriptions[] = {
    {"pricing.rules", &price_rule__descriptor, on_price_rule},

    {"payment.events", &payment_authorized__descriptor, on_payment_authorized},
    {"payment.events", &payment_declined__descriptor, on_payment_declined},
    {"payment.events", &payment_captured__descriptor, on_payment_captured},
    {"payment.events", &payment_failed__descriptor, on_payment_failed},
    {"payment.events", &payment_refunded__descriptor, on_payment_refunded},
    {"payment.events", &refund_failed__descriptor, on_refund_failed},

    {"shipping.events", &label_created__descriptor, on_label_created},
    {"shipping.events", &label_voided__descriptor, on_label_voided},
    {"shipping.events", &production_started__descriptor, on_production_started},
    {"shipping.events", &shipment_dispatched__descriptor, on_shipment_dispatched},
    {"shipping.events", &shipment_tracked__descriptor, on_shipment_tracked},
    {"shipping.events", &shipment_delivered__descriptor, on_shipment_delivered},
    {"shipping.events", &cancel_accepted__descriptor, on_cancel_accepted},
    {"shipping.events", &cancel_refused__descriptor, on_cancel_refused},
    {0},
};

static const Chore chores[] = {
    {"sweep_checkouts", 1 * SECONDS, sweep_checkouts},
    {"refresh_suspects", 1 * SECONDS, refresh_suspects},
    {"prune_declines", 15 * SECONDS, prune_declines},
    {"prune_failed_checkouts", 15 * SECONDS, prune_failed_checkouts},
    {0},
};

static const Problem *start(void)
{
    peers_start();
    checkout_start();
    return redis_open(&durable_redis);
}

int main(int argc, char **argv)
{
    const Service service = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&release_stock_job, &void_payment_job, &expire_challenge_job),
        .chores = chores,
        .settings = SETTINGS(checkout_settings, decline_settings, recovery_settings, peer_settings,
                             order_token_settings, redis_settings),
        .start = start,
    };
    return service_main(&service, argc, argv);
}
