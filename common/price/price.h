/* The one function that prices lines, for pricing, cart and order alike. It is pure. */
#pragma once

#include "common/base/problem.h"
#include "proto/pricing_rules.pb-c.h"
#include "proto/shop.pb-c.h"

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
} Priced;

/*
 * Looks up every rule that the request names before it refuses anything, so that a store
 * decision learns them all in one rehearsal. Refuses with 422, naming the field, or with 409
 * `coupon_unavailable`.
 */
const Problem *price_quote(const PriceContext *context, const QuoteRequest *request,
                           Priced *priced);
