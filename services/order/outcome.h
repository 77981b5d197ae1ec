/*
 * How an open checkout ends. The request, payment's events, the sweeper and the expiry job all
 * race to say so. The first to commit wins, and the others are told what it decided.
 */
#pragma once

#include "services/order/order.h"

/* How far a checkout may have got, and so what has to be undone. */
typedef enum Holds {
    HOLDS_NOTHING,
    HOLDS_STOCK,
    HOLDS_STOCK_AND_MONEY,
} Holds;

/* Places the order, unless it has a `failure` or a `next_action`. */
typedef struct Outcome {
    const char *order_id;

    const Problem *failure;
    Holds holds;

    NextAction *next_action;
    int64_t challenge_timeout_ms;

    /* The calls that led to it, if the request itself tells. */
    CheckoutStep **steps;
    size_t n_steps;

    /* Leaves alone an order that has got further. */
    bool only_if_pending;

    /* The order afterwards, whoever decided it. NULL if there is none. */
    const Order *order;
    /* This was a decline, and its buyer or their network is now at the limit. */
    bool has_used_up_tries;
} Outcome;

/* Takes an Outcome. It never refuses: one that comes too late changes nothing. */
const Problem *record_outcome(Change *change, void *input);

/*
 * Ends an open checkout for good: frees its claims, and has its stock and money released. True if
 * the buyer or the network has now had all the declines that it may.
 */
bool fail_checkout(Change *change, Order *order, const Problem *failure, Holds holds);

const Problem *problem_declined(const char *reason);

const Problem *on_payment_authorized(Change *change, const Event *event);
const Problem *on_payment_declined(Change *change, const Event *event);
