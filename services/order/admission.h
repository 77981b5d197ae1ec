/* A checkout's first commit: everything that order can decide from its own data. */
#pragma once

#include "services/order/buyer.h"
#include "services/order/claims.h"

typedef struct Admission {
    const CheckoutRequest *request;
    Buyer buyer;
    Claims claims;
    /* For the new order, if one is made. */
    const char *id;
    const char *number;
    /* How long it may stay `pending` before the sweeper fails it. */
    int64_t patience_ms;
    /* Stock's breaker is open, so an order would be written only to fail. */
    bool stock_is_down;
    /* A breaker on the way to the provider is open, so there is no point in reserving stock for a
     * card. */
    bool cards_are_down;
    /* The buyer's, and whether they or it may have had too many cards declined. */
    const char *network;
    bool is_suspect;

    /* The new `pending` order, or the one that an earlier request with the key made. */
    const Order *order;
    bool is_replay;
} Admission;

/* What the request's schema cannot say. */
const Problem *admission_check(const CheckoutRequest *request);

/* Takes an Admission. Checks the key, prices, takes the claims and writes a `pending` order. */
const Problem *admit_checkout(Change *change, void *input);
