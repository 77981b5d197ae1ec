#include "common/mail/mail.h"
#include "common/service/service.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "services/customer/audit.h"
#include "services/customer/handlers.h"
#include "services/customer/password.h"
#include "services/customer/purchases.h"
#include "services/customer/reset_mail.h"
#include "services/customer/sessions.h"
#include "services/customer/throttle.h"

static const Route routes[] = {
    {"POST", "/v1/customers", ACCESS_PUBLIC, register_customer, .takes = &registration__descriptor,
     .gives = &customer__descriptor, .status = 201, .summary = "Open an account."},
    {"POST", "/v1/sessions", ACCESS_PUBLIC, sign_in, .takes = &credentials__descriptor,
     .gives = &new_session__descriptor, .status = 201, .summary = "Sign in."},
    {"DELETE", "/v1/sessions/current", ACCESS_BUYER, sign_out, .summary = "Sign out."},
    {"GET", "/v1/me", ACCESS_BUYER, show_me, .gives = &customer__descriptor,
     .summary = "Read the signed-in account and its points."},
    {"GET", "/v1/me/orders", ACCESS_BUYER, list_my_orders, .takes = &page_request__descriptor,
     .gives = &customer_order_list__descriptor, .summary = "List the signed-in account's orders."},
    {"POST", "/v1/password-resets", ACCESS_PUBLIC, request_reset,
     .takes = &password_reset_request__descriptor, .gives = &empty__descriptor, .status = 202,
     .summary = "Mail a link to choose a new password, if the address has an account."},
    {"POST", "/v1/password-resets/confirm", ACCESS_PUBLIC, reset_password,
     .takes = &password_reset__descriptor,
     .summary = "Set a new password with the link's token, and end the account's sessions."},

    {"POST", "/admin/v1/customers", ACCESS_ADMIN, invite_customer,
     .takes = &customer_invitation__descriptor, .gives = &customer__descriptor, .status = 201,
     .summary = "Open an account for a customer, who is mailed a link to choose a password."},
    {"GET", "/admin/v1/customers", ACCESS_ADMIN, list_customers,
     .takes = &customer_query__descriptor, .gives = &customer_list__descriptor,
     .summary = "List accounts, or find one by its e-mail address."},
    {"GET", "/admin/v1/customers/{id}", ACCESS_ADMIN, show_customer, .gives = &customer__descriptor,
     .summary = "Read an account."},
    {"PATCH", "/admin/v1/customers/{id}", ACCESS_ADMIN, change_terms,
     .takes = &customer_terms__descriptor, .gives = &customer__descriptor,
     .summary = "Set an account's price list, or let it pay by invoice."},

    {"POST", "/internal/audit/facts", ACCESS_SERVICE, audit_purchases, &audit_query__descriptor,
     &audit_page__descriptor, .summary = "Tell the audit what is known of some orders"},
    {"POST", "/internal/audit/recount", ACCESS_SERVICE, audit_points, &empty__descriptor,
     &audit_recount__descriptor, .summary = "Compare each account's points with its orders"},
    {0},
};

static const Subscription subscriptions[] = {
    {"order.events", &order_placed__descriptor, on_order_placed},
    {"order.events", &order_shipped__descriptor, on_order_shipped},
    {"order.events", &order_delivered__descriptor, on_order_delivered},
    {"order.events", &order_refunded__descriptor, on_order_refunded},
    {"order.events", &order_cancelled__descriptor, on_order_cancelled},
    {"payment.events", &payment_captured__descriptor, on_payment_captured},
    {0},
};

static const Problem *start(void)
{
    return redis_open(&durable_redis);
}

int main(int argc, char **argv)
{
    const Service customer = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&update_sessions_job, &reset_mail_job),
        .settings = SETTINGS(redis_settings, session_settings, password_settings, throttle_settings,
                             points_settings, mail_settings),
        .start = start,
    };
    return service_main(&customer, argc, argv);
}
