#include "common/redis/redis.h"
#include "common/service/service.h"
#include "services/pricing/admin.h"
#include "services/pricing/cached_rules.h"
#include "services/pricing/popularity.h"
#include "services/pricing/quotes.h"

static const Route routes[] = {
    {"GET", "/v1/quote", ACCESS_BUYER, get_quote, &variant_query__descriptor, &quote__descriptor,
     .summary = "Prices one line. With a session, at the account's prices.",
     .shortcut = reply_with_rendered_quote},
    {"POST", "/v1/quotes", ACCESS_BUYER, post_quote, &quote_request__descriptor, &quote__descriptor,
     .summary = "Prices lines with a coupon and shipping, as checkout would."},
    {"GET", "/v1/prices/{sku}", ACCESS_PUBLIC, get_public_sheet, NULL,
     &sheet_for_buyers__descriptor, .summary = "Gives a SKU's options, tiers and quantity limits."},
    {"GET", "/v1/shipping-methods", ACCESS_PUBLIC, get_public_shipping_methods, NULL,
     &shipping_method_page__descriptor, .summary = "Lists the shipping methods for buyers."},
    {"POST", "/admin/v1/quote-cache/warm", ACCESS_ADMIN, warm_caches, &warm_request__descriptor,
     &warm_report__descriptor,
     .summary = "Loads the most quoted variants and the SKUs of coming campaigns."},

    {"PUT", "/admin/v1/prices/{sku}", ACCESS_ADMIN, put_price, &price_sheet__descriptor,
     &price_view__descriptor, .summary = "Sets a SKU's whole price sheet."},
    {"GET", "/admin/v1/prices/{sku}", ACCESS_ADMIN, get_price, NULL, &price_view__descriptor,
     .summary = "Reads a price sheet."},
    {"GET", "/admin/v1/prices", ACCESS_ADMIN, list_prices, &page_request__descriptor,
     &price_page__descriptor, .summary = "Lists the price sheets."},
    {"DELETE", "/admin/v1/prices/{sku}", ACCESS_ADMIN, delete_price, NULL,
     &rules_written__descriptor, .summary = "Takes a SKU off sale."},
    {"POST", "/admin/v1/imports/prices", ACCESS_ADMIN, import_prices, &price_import__descriptor,
     &rules_written__descriptor,
     .summary = "Sets many prices, all or none, and keeps tiers and options.",
     .max_body = 16 << 20},

    {"PUT", "/admin/v1/coupons/{code}", ACCESS_ADMIN, put_coupon, &coupon__descriptor,
     &coupon_view__descriptor, .summary = "Creates or replaces a coupon."},
    {"GET", "/admin/v1/coupons/{code}", ACCESS_ADMIN, get_coupon, NULL, &coupon_view__descriptor,
     .summary = "Reads a coupon."},
    {"GET", "/admin/v1/coupons", ACCESS_ADMIN, list_coupons, &page_request__descriptor,
     &coupon_page__descriptor, .summary = "Lists the coupons."},
    {"DELETE", "/admin/v1/coupons/{code}", ACCESS_ADMIN, delete_coupon, NULL,
     &rules_written__descriptor, .summary = "Deletes a coupon."},

    {"PUT", "/admin/v1/campaigns/{id}", ACCESS_ADMIN, put_campaign, &campaign__descriptor,
     &campaign_view__descriptor, .summary = "Creates or replaces a campaign."},
    {"GET", "/admin/v1/campaigns/{id}", ACCESS_ADMIN, get_campaign, NULL,
     &campaign_view__descriptor, .summary = "Reads a campaign."},
    {"GET", "/admin/v1/campaigns", ACCESS_ADMIN, list_campaigns, &page_request__descriptor,
     &campaign_page__descriptor, .summary = "Lists the campaigns."},
    {"DELETE", "/admin/v1/campaigns/{id}", ACCESS_ADMIN, delete_campaign, NULL,
     &rules_written__descriptor, .summary = "Deletes a campaign, which ends it at once."},

    {"PUT", "/admin/v1/price-lists/{id}", ACCESS_ADMIN, put_price_list, &price_list__descriptor,
     &price_list_view__descriptor, .summary = "Creates or replaces a price list."},
    {"GET", "/admin/v1/price-lists/{id}", ACCESS_ADMIN, get_price_list, NULL,
     &price_list_view__descriptor, .summary = "Reads a price list."},
    {"GET", "/admin/v1/price-lists", ACCESS_ADMIN, list_price_lists, &page_request__descriptor,
     &price_list_page__descriptor, .summary = "Lists the price lists."},
    {"DELETE", "/admin/v1/price-lists/{id}", ACCESS_ADMIN, delete_price_list, NULL,
     &rules_written__descriptor,
     .summary = "Deletes a price list. Its accounts get the public prices."},

    {"PUT", "/admin/v1/shipping-methods/{id}", ACCESS_ADMIN, put_shipping_method,
     &shipping_method__descriptor, &shipping_method_view__descriptor,
     .summary = "Creates or replaces a shipping method."},
    {"GET", "/admin/v1/shipping-methods/{id}", ACCESS_ADMIN, get_shipping_method, NULL,
     &shipping_method_view__descriptor, .summary = "Reads a shipping method."},
    {"GET", "/admin/v1/shipping-methods", ACCESS_ADMIN, list_shipping_methods, NULL,
     &shipping_method_page__descriptor, .summary = "Lists the shipping methods."},
    {"DELETE", "/admin/v1/shipping-methods/{id}", ACCESS_ADMIN, delete_shipping_method, NULL,
     &rules_written__descriptor, .summary = "Deletes a shipping method."},
    {0},
};

static const Chore chores[] = {
    {"save quote counts", 5 * SECONDS, popularity_save},
    {0},
};

static const Problem *start(void)
{
    static const char *const topics[] = {RULES_TOPIC, NULL};

    const Problem *problem = redis_open(&durable_redis);
    if (!problem)
        problem = cache_start("pricing");
    if (!problem)
        cache_follow(topics, tag_changed_rule);
    return problem;
}

int main(int argc, char **argv)
{
    const Service pricing = {
        .routes = routes,
        .chores = chores,
        .settings = SETTINGS(redis_settings, cache_settings),
        .start = start,
    };
    return service_main(&pricing, argc, argv);
}
