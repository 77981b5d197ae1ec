/* The payment service: authorisations, captures, voids and refunds. */
#include "common/service/service.h"
#include "services/payment/audit.h"
#include "services/payment/payment.h"
#include "services/payment/stripe.h"

static const Route routes[] = {
    {"GET", "/v1/shop", ACCESS_PUBLIC, show_shop, .gives = &shop_profile__descriptor,
     .summary = "Read the shop's currency, time zone and public payment key"},
    {"GET", "/admin/v1/payments/{order}", ACCESS_ADMIN, show_payment,
     .gives = &payment_view__descriptor, .summary = "Read an order's payment and its refunds"},
    {"POST", "/webhooks/payment", ACCESS_SIGNED, receive_payment_webhook,
     .gives = &empty__descriptor, .summary = "Receive the payment provider's webhook"},
    {"POST", "/internal/authorize", ACCESS_SERVICE, authorize_payment,
     &authorize_request__descriptor, &authorization__descriptor,
     .summary = "Hold a checkout's total"},
    {"POST", "/internal/authorization", ACCESS_SERVICE, read_authorization,
     &order_reference__descriptor, &authorization__descriptor,
     .summary = "Ask the provider how a challenge ended"},
    {"POST", "/internal/void", ACCESS_SERVICE, void_payment, &order_reference__descriptor,
     &empty__descriptor, .summary = "Lift a failed checkout's hold"},
    {"POST", "/internal/audit/facts", ACCESS_SERVICE, audit_payments, &audit_query__descriptor,
     &audit_page__descriptor, .summary = "Tell the audit what is known of some orders"},
    {0},
};

static const Subscription subscriptions[] = {
    {"order.events", &order_placed__descriptor, on_order_placed},
    {"order.events", &order_failed__descriptor, on_order_failed},
    {"order.events", &order_cancelled__descriptor, on_order_cancelled},
    {"order.events", &refund_requested__descriptor, on_refund_requested},
    {0},
};

int main(int argc, char **argv)
{
    Service service = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&settle_payment),
        .settings = SETTINGS(stripe_settings),
        .start = processor->start,
    };
    return service_main(&service, argc, argv);
}
