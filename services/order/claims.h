/*
 * What a checkout takes for itself in order's own database: its idempotency key, its cart and a
 * use of its coupon. They are taken and freed in the commit that changes the order.
 */
#pragma once

#include "common/http/server.h"
#include "proto/pricing_rules.pb-c.h"
#include "services/order/order.h"

extern const Aggregate claims;
extern const Aggregate coupon_uses;

/* The keys of the rows that a checkout claims. Those that it has no use for are "". */
typedef struct Claims {
    const char *key;
    const char *fingerprint;
    const char *cart;
    /* 0 for as long as the order stands. */
    int64_t cart_lasts_ms;
    const char *coupon;
    const char *buyer;
} Claims;

Claims claims_for(const CheckoutRequest *request, const char *customer_id,
                  const char *idempotency_key);

/* Locks all of the rows in one step. Gives the claim of an earlier request with the key, or NULL.
 */
const OrderClaim *claims_lock(Change *change, const Claims *wanted);

const Problem *claim_cart(Change *change, const Claims *wanted, Order *order);

/* Does nothing if `coupon` is NULL. */
const Problem *claim_coupon(Change *change, const Claims *wanted, const Coupon *coupon);
void claim_key(Change *change, const Claims *wanted, Order *order);

/* Frees whatever the order holds. Call it once, when the order fails or is cancelled. */
void claims_free(Change *change, Order *order);

const Problem *get_coupon_uses(Request *request);
