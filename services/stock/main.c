/* Stock: how many of each SKU there are, and which orders hold them. */
#include "common/service/service.h"
#include "services/stock/audit.h"
#include "services/stock/stock.h"

static const Route routes[] = {
    {"POST", "/internal/reserve", ACCESS_SERVICE, reserve_stock,
     .takes = &reserve_request__descriptor, .gives = &reserve_reply__descriptor,
     .summary = "Reserve all of an order's items, or none"},
    {"POST", "/internal/release", ACCESS_SERVICE, release_stock,
     .takes = &order_reference__descriptor, .gives = &empty__descriptor,
     .summary = "Give back what an order holds"},
    {"GET", "/admin/v1/stock", ACCESS_ADMIN, list_levels, .takes = &page_request__descriptor,
     .gives = &stock_level_page__descriptor, .summary = "List stock levels by SKU"},
    {"GET", "/admin/v1/stock/{sku}", ACCESS_ADMIN, get_level, .gives = &stock_level__descriptor,
     .summary = "Read a SKU's stock"},
    {"PUT", "/admin/v1/stock/{sku}", ACCESS_ADMIN, put_level, .takes = &stock_setting__descriptor,
     .gives = &stock_level__descriptor, .summary = "Set a SKU's stock"},
    {"POST", "/admin/v1/imports/stock", ACCESS_ADMIN, import_levels,
     .takes = &stock_import__descriptor, .gives = &stock_import_result__descriptor,
     .summary = "Set the stock of many SKUs, all or nothing", .max_body = 8 << 20},
    {"GET", "/admin/v1/reservations", ACCESS_ADMIN, list_reservations,
     .takes = &page_request__descriptor, .gives = &stock_reservation_page__descriptor,
     .summary = "List reservations by order id"},
    {"GET", "/admin/v1/reservations/{order}", ACCESS_ADMIN, get_reservation,
     .gives = &stock_reservation__descriptor, .summary = "Read what an order holds"},
    {"POST", "/internal/audit/facts", ACCESS_SERVICE, audit_reservations, &audit_query__descriptor,
     &audit_page__descriptor, .summary = "Tell the audit what is known of some orders"},
    {"POST", "/internal/audit/recount", ACCESS_SERVICE, audit_levels, &empty__descriptor,
     &audit_recount__descriptor,
     .summary = "Compare each SKU's reserved count with its reservations"},
    {0},
};

static const Subscription subscriptions[] = {
    {"order.events", &order_failed__descriptor, on_order_failed},
    {"order.events", &order_cancelled__descriptor, on_order_cancelled},
    {"order.events", &order_shipped__descriptor, on_order_shipped},
    {"order.events", &order_refunded__descriptor, on_order_refunded},
    {0},
};

static const Chore chores[] = {
    {"publish-levels", 200, publish_levels},
    {"prune-released", 15 * SECONDS, prune_released},
    {0},
};

int main(int argc, char **argv)
{
    const Service stock = {
        .routes = routes,
        .subscriptions = subscriptions,
        .chores = chores,
        .settings = SETTINGS(release_settings),
    };
    return service_main(&stock, argc, argv);
}
