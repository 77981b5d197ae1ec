/* Buyers' pages, with the headers that let a CDN hold the public ones. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "common/price/stored_rules.h"
#include "common/session/session.h"
#include "services/catalog/handlers.h"
#include "services/catalog/pages.h"

static int64_t max_age_ms;

const Setting browse_settings[] = {
    {"page-max-age", "How long a browser or CDN may hold a public page.", "10s",
     .duration = &max_age_ms},
    {0},
};

static Cache account_prices = {"account-prices", load_stored_rules, &price_rule__descriptor,
                               .serves_stale = true, .outlasts_deploys = true};

static const PriceRule *lookup_fetched(void *rules, const char *key)
{
    return g_hash_table_lookup(rules, key);
}

static const Problem *render_for_account(const CachedPage **page, const char *price_list)
{
    CacheItem *items = NULL;
    size_t count = 0;
    for (size_t i = 0; i < (*page)->n_displays; i++) {
        const Display *display = (*page)->displays[i];
        for (size_t sku = 0; sku < display->n_skus; sku++)
            PUSH(items, count,
                 (CacheItem){.key = account_price_key(price_list, display->skus[sku]->sku)});
    }
    const Problem *problem = cache_get(&account_prices, items, count);
    if (problem)
        return problem;

    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        if (items[i].found)
            g_hash_table_insert(rules, (void *)items[i].key, (void *)items[i].message);
    *page = page_render(*page, &(PriceContext){lookup_fetched, rules, time_now(), price_list});
    return NULL;
}

static const char *public_until(Time valid_until)
{
    int64_t lifetime_ms = CLAMP(valid_until - time_now(), 0, max_age_ms);
    return text_format("public, max-age=%" PRId64 ", must-revalidate", lifetime_ms / SECONDS);
}

/* The header may be a list, and a proxy that compresses marks the tag as weak. */
static bool client_has(const Request *request, const char *etag)
{
    const char *held = request_header(request, "If-None-Match");
    return held && (text_equal(held, "*") || strstr(held, etag));
}

static const Problem *reply_page(Request *request, const CachedPage *page, const char *caching)
{
    reply_header(request, "Cache-Control", caching);
    reply_header(request, "ETag", page->etag);
    if (client_has(request, page->etag))
        reply_status(request, 304);
    return reply_bytes(request, "application/json", (Bytes){page->json.data, page->json.len});
}

/* A session that cannot be checked is a problem, never a guest. */
static const Problem *reply_with_prices(Request *request, const CacheItem *item)
{
    const CachedPage *page = item->message;
    const Session *session = NULL;
    const Problem *problem = session_find(request_bearer(request), &session);
    if (!problem && session && session->price_list)
        problem = render_for_account(&page, session->price_list);
    else if (!problem && page->valid_until <= time_now())
        /* OpenSearch is down, and a campaign has started or ended since the page was made. */
        page = page_render(page, &(PriceContext){.now = time_now()});
    if (problem)
        return problem;

    reply_header(request, "Vary", "Authorization");
    return reply_page(request, page,
                      session ? "private, no-store" : public_until(page->valid_until));
}

const Problem *list_products(Request *request)
{
    CacheItem item;
    const Problem *problem = pages_list(request->input, &item);
    return problem ? problem : reply_with_prices(request, &item);
}

const Problem *get_product(Request *request)
{
    CacheItem item;
    const Problem *problem = pages_product(request_parameter(request, "handle"), &item);
    if (problem)
        return problem;

    return item.found ? reply_with_prices(request, &item) : problem_not_found("product");
}

const Problem *list_categories(Request *request)
{
    CacheItem item;
    const Problem *problem = pages_categories(&item);
    return problem ? problem : reply_page(request, item.message, public_until(FOR_EVER));
}
