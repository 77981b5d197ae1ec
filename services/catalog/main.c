#include "common/service/service.h"
#include "proto/stock_events.pb-c.h"
#include "services/catalog/handlers.h"
#include "services/catalog/indexer.h"
#include "services/catalog/listing.h"
#include "services/catalog/opensearch.h"
#include "services/catalog/pages.h"

static const Route routes[] = {
    {"GET", "/v1/products", ACCESS_BUYER, list_products, &product_query__descriptor,
     &product_page__descriptor,
     .summary = "Searches, filters and sorts products. With a session, at the account's prices."},
    {"GET", "/v1/products/{handle}", ACCESS_BUYER, get_product, NULL, &product_view__descriptor,
     .summary = "Gives a product with its variants and their options."},
    {"GET", "/v1/categories", ACCESS_PUBLIC, list_categories, NULL, &category_page__descriptor,
     .summary = "Lists the categories that have products."},

    {"PUT", "/admin/v1/products/{handle}", ACCESS_ADMIN, put_product, &product__descriptor,
     &staff_product__descriptor, .summary = "Creates or replaces a product."},
    {"GET", "/admin/v1/products/{handle}", ACCESS_ADMIN, get_product_for_staff, NULL,
     &staff_product__descriptor, .summary = "Reads a product as it was written."},
    {"GET", "/admin/v1/products", ACCESS_ADMIN, list_products_for_staff, &page_request__descriptor,
     &staff_product_page__descriptor, .summary = "Lists the products, hidden ones too."},
    {"DELETE", "/admin/v1/products/{handle}", ACCESS_ADMIN, delete_product,
     .summary = "Deletes a product. Its SKUs keep their prices and stock."},
    {"POST", "/admin/v1/imports/products", ACCESS_ADMIN, import_products,
     &product_import__descriptor, &product_import_result__descriptor,
     .summary = "Creates or adds to many products, all or none.", .max_body = 16 << 20},

    {"GET", "/admin/v1/search-index", ACCESS_ADMIN, get_index_status, NULL,
     &search_index_status__descriptor, .summary = "Tells how far the search index is."},
    {"POST", "/admin/v1/search-index/rebuild", ACCESS_ADMIN, rebuild_index, NULL,
     &search_index_status__descriptor, .status = 202,
     .summary = "Builds a new index while buyers search the old one."},
    {"POST", "/admin/v1/search-index/check", ACCESS_ADMIN, check_index,
     &search_index_check__descriptor, &search_index_backlog__descriptor,
     .summary = "Tells whether imported SKUs can be found yet."},
    {"POST", "/admin/v1/product-cache/warm", ACCESS_ADMIN, warm_categories, NULL,
     &category_warm_report__descriptor, .summary = "Loads the first page of each category."},
    {0},
};

static const Subscription subscriptions[] = {
    {"pricing.rules", &price_rule__descriptor, on_pricing_rule},
    {"stock.levels", &stock_level_changed__descriptor, on_stock_level},
    {0},
};

static const Chore chores[] = {
    {"watch the search index", 1 * SECONDS, indexer_watch},
    {0},
};

static const Problem *start(void)
{
    static const char *const topics[] = {PRODUCTS_TOPIC, ACCOUNT_PRICES_TOPIC, NULL};

    const Problem *problem = opensearch_check_settings();
    if (!problem)
        problem = redis_open(&durable_redis);
    if (!problem)
        problem = cache_start("catalog");
    if (!problem)
        cache_follow(topics, pages_tag_event);
    return problem;
}

int main(int argc, char **argv)
{
    const Service catalog = {
        .routes = routes,
        .subscriptions = subscriptions,
        .jobs = JOBS(&index_job),
        .chores = chores,
        .settings = SETTINGS(opensearch_settings, browse_settings, redis_settings, cache_settings),
        .start = start,
    };
    return service_main(&catalog, argc, argv);
}
