/* The catalog's truth: products, and the offers of their SKUs. These are all decisions. */
#pragma once

#include "common/events/event.h"
#include "services/catalog/state.pb-c.h"

extern const Aggregate listings;
extern const Aggregate offers;

bool listing_is_live(const Listing *listing);

/* A NULL `product` deletes it. Returns false if nothing differs. */
bool listing_save(Change *change, const char *handle, Product *product);

/* The rules that the codec cannot check. `at` is the product's JSON pointer. */
const Problem *product_check(const Product *product, const char *handle, const char *at);

/* NULL if the SKU has none. */
VariantAttributes *attributes_of(const Product *product, const char *sku);

const Problem *on_pricing_rule(Change *change, const Event *event);
const Problem *on_stock_level(Change *change, const Event *event);
