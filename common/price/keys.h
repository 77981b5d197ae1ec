/* The keys of price rules. All that a request needs can be named from the request alone. */
#pragma once

#include "proto/shop.pb-c.h"

#define SKU_KEY_PREFIX "sku:"
#define ACCOUNT_PRICE_KEY_PREFIX "account:"
#define COUPON_KEY_PREFIX "coupon:"
#define CAMPAIGN_KEY_PREFIX "campaign:"
#define PRICE_LIST_KEY_PREFIX "price-list:"
/* One rule holds every shipping method. */
#define SHIPPING_KEY "shipping"

const char *sku_key(const char *sku);
const char *account_price_key(const char *price_list, const char *sku);
const char *coupon_key(const char *code_as_typed);
const char *campaign_key(const char *id);
const char *price_list_key(const char *id);

typedef struct RuleKeys {
    const char **keys;
    size_t count;
} RuleKeys;

/* Each key that pricing the request looks up, once, to fetch them in one go. */
RuleKeys price_keys(const QuoteRequest *request, const char *price_list);
