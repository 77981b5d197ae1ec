/* Notification: tells buyers by e-mail, and the shop's own systems by webhook, about orders. */
#include "common/mail/mail.h"
#include "common/service/order_token.h"
#include "common/service/service.h"
#include "common/takeover/takeover.h"
#include "services/notification/letter.h"
#include "services/notification/news.h"
#include "services/notification/stationery.h"
#include "services/notification/webhook.h"

static const Route routes[] = {
    {"POST", "/admin/v1/webhooks", ACCESS_ADMIN, register_endpoint,
     .takes = &webhook_registration__descriptor, .gives = &webhook_endpoint__descriptor,
     .status = 201, .summary = "Register a webhook endpoint, and get its secret"},
    {"GET", "/admin/v1/webhooks", ACCESS_ADMIN, list_endpoints,
     .gives = &webhook_endpoint_page__descriptor, .summary = "List the webhook endpoints"},
    {"GET", "/admin/v1/webhooks/{id}", ACCESS_ADMIN, get_endpoint,
     .gives = &webhook_endpoint__descriptor, .summary = "Read a webhook endpoint"},
    {"DELETE", "/admin/v1/webhooks/{id}", ACCESS_ADMIN, delete_endpoint,
     .summary = "Delete a webhook endpoint and its deliveries"},
    {"GET", "/admin/v1/webhooks/{id}/deliveries", ACCESS_ADMIN, list_deliveries,
     .takes = &webhook_delivery_query__descriptor, .gives = &webhook_delivery_page__descriptor,
     .summary = "List an endpoint's deliveries, newest first"},
    {"GET", "/admin/v1/webhooks/{id}/deliveries/{delivery}", ACCESS_ADMIN, get_delivery,
     .gives = &webhook_delivery__descriptor, .summary = "Read a delivery, with its body"},
    {"POST", "/admin/v1/webhooks/{id}/deliveries/{delivery}/retry", ACCESS_ADMIN, retry_delivery,
     .gives = &webhook_delivery__descriptor, .status = 202, .summary = "Send a delivery again now"},
    {0},
};

static const Subscription subscriptions[] = {
    {"order.events", &order_placed__descriptor, on_order_placed},
    {"order.events", &order_shipped__descriptor, on_order_shipped},
    {"order.events", &order_delivered__descriptor, on_order_delivered},
    {"order.events", &order_cancelled__descriptor, on_order_cancelled},
    {"order.events", &order_refunded__descriptor, on_order_refunded},
    {0},
};

static const Chore chores[] = {
    {"wake-webhooks", SECONDS, wake_due_endpoints},
    {"prune-webhooks", MINUTES, prune_deliveries},
    {0},
};

static const Problem *start(void)
{
    const Problem *problem = mail_check();
    if (!problem)
        problem = stationery_load(template_folder);
    return problem ? problem : takeover_start(&notices);
}

int main(int argc, char **argv)
{
    const Service notification = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&mail_job, &webhook_job),
        .chores = chores,
        .settings = SETTINGS(mail_settings, stationery_settings, order_token_settings,
                             webhook_settings, takeover_settings),
        .start = start,
    };
    return service_main(&notification, argc, argv);
}
