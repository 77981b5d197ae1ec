/* A variant is a SKU, a quantity and options. Its quote for guests is kept as finished JSON. */
#pragma once

#include "common/base/problem.h"
#include "proto/pricing_api.pb-c.h"
#include "proto/shop.pb-c.h"

/* The target's parameters, sorted but not decoded. NULL if no variant has so many. */
const char *variant_key(const char *target);

/* NULL if the key is no variant's. */
VariantQuery *variant_from_key(const char *key);

QuoteRequest *variant_request(const VariantQuery *variant);

/* Renders the quote if this process does not have it. */
const Problem *variant_quote(const char *key, const VariantQuery *variant, Bytes *json);

/* False if this process does not have it. */
bool variant_peek(const char *key, Bytes *json);
