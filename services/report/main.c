/* The report service: sales figures and the order search, made from events alone. */
#include "common/events/rebuild.h"
#include "common/service/service.h"
#include "services/report/report.h"

static const Route routes[] = {
    {"GET", "/admin/v1/orders", ACCESS_ADMIN, search_orders, &order_search__descriptor,
     &found_orders__descriptor, .summary = "Find orders by number, e-mail, status and date"},
    {"GET", "/admin/v1/reports/sales", ACCESS_ADMIN, sales_by_day, &report_scope__descriptor,
     &sales_by_day__descriptor, .summary = "Report sales by day"},
    {"GET", "/admin/v1/reports/products", ACCESS_ADMIN, sales_by_product,
     &product_sales_query__descriptor, &sales_by_product__descriptor,
     .summary = "Report sales by product"},
    {"POST", "/internal/rebuild", ACCESS_SERVICE, start_rebuild, .gives = &rebuild__descriptor,
     .status = 202, .summary = "Begin to rebuild the reports from the event log"},
    {"GET", "/internal/rebuild", ACCESS_SERVICE, show_rebuild, .gives = &rebuild__descriptor,
     .summary = "Show how far the latest rebuild has come"},
    {0},
};

static const Subscription subscriptions[] = {
    {"order.events", &order_placed__descriptor, on_order_placed},
    {"order.events", &order_shipped__descriptor, on_order_shipped},
    {"order.events", &order_delivered__descriptor, on_order_delivered},
    {"order.events", &order_cancelled__descriptor, on_order_cancelled},
    {"order.events", &order_refunded__descriptor, on_order_refunded},
    {"payment.events", &payment_captured__descriptor, on_payment_captured},
    {0},
};

static const ReadModel read_model = {
    .subscriptions = subscriptions,
    .erase = "TRUNCATE sales, day_totals, product_totals",
    .first_heard = "SELECT min(heard_at) FROM sales",
};

int main(int argc, char **argv)
{
    const Service report = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&rebuild_job),
    };
    rebuild_enable(&read_model);
    return service_main(&report, argc, argv);
}
