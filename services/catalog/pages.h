/* The pages that guests see, cached. They are shared, so they never hold an account's price. */
#pragma once

#include "common/cache/cache.h"
#include "common/price/price.h"
#include "services/catalog/state.pb-c.h"

#define PRODUCTS_TOPIC "catalog.products"
#define ACCOUNT_PRICES_TOPIC "catalog.account-prices"

/* These answer with a CachedPage. */
const Problem *pages_list(ProductQuery *query, CacheItem *item);
const Problem *pages_product(const char *handle, CacheItem *item);
const Problem *pages_categories(CacheItem *item);

/* Renders a list or a product again for this buyer, leaving the shared `page` as it is. */
const CachedPage *page_render(const CachedPage *page, const PriceContext *buyer);

/* Drops every page that shows these listings, or might. */
void pages_drop(const char *const *handles, Listing *const *changed, size_t count);
CacheTagger pages_tag_event;
