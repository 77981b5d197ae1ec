/*
 * The one function that prices lines, for pricing, cart and order alike. It is pure.
 * docs/pricing.md gives its rules for stacking and rounding.
 */
#pragma once

#include "common/base/problem.h"
#include "common/price/keys.h"
#include "proto/pricing_rules.pb-c.h"
#include "proto/shop.pb-c.h"

/* The `valid_until` of a price that only a change of rules can end. */
#define FOR_EVER INT64_MAX

/* Gives the rule with that key, or NULL. */
typedef const PriceRule *RuleLookup(void *source, const char *key);

typedef struct PriceContext {
    RuleLookup *lookup;
    void *source;
    Time now;
    /* The account's price list, or NULL. */
    const char *price_list;
} PriceContext;

typedef struct Priced {
    /* Its lines are the request's, one for one. Its `coupon` is the code in its folded form. */
    Quote *quote;
    /* The coupon that was applied, or NULL. Order counts its uses. */
    const Coupon *coupon;
    /* The next moment at which one of its campaigns or its coupon starts or ends. */
    Time valid_until;
} Priced;

/*
 * Looks up every rule that the request names before it refuses anything, so that a store
 * decision learns them all in one rehearsal. Refuses with 422, naming the field, or with 409
 * `coupon_unavailable`.
 */
const Problem *price_quote(const PriceContext *context, const QuoteRequest *request,
                           Priced *priced);

/* Why parts of a request cannot be bought. A part that can is NULL. */
typedef struct PriceRefusals {
    const Problem **lines; /* one for each of the request's lines */
    const Problem *coupon;
    const Problem *shipping;
} PriceRefusals;

/* For carts: prices what can be bought, and leaves the refused parts out of the quote. */
PriceRefusals price_available(const PriceContext *context, const QuoteRequest *request,
                              Priced *priced);

/* What a product list shows for a SKU: its sheet's `price`, before tiers and options. */
typedef struct ListedPrice {
    int64_t regular;
    int64_t current; /* after the campaign */
    Time valid_until;
} ListedPrice;

/* `pricing` must have a sheet. */
ListedPrice price_listed(const SkuPricing *pricing, Time now);

/* The rule's body if it has a price, or else NULL. `rule` may be NULL. */
const SkuPricing *priced_sku(const PriceRule *rule);
