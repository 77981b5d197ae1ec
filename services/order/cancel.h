/*
 * Order admits a cancel, shipping decides its race with dispatch, and only shipping's answer makes
 * the order `cancelled`.
 */
#pragma once

#include "services/order/buyer.h"

typedef struct Cancellation {
    Canceller by;
    /* Staff fill in only its `order_id`. */
    Visitor visitor;
    const char *reason;
    /* The order afterwards. */
    const Order *order;
} Cancellation;

const Problem *request_cancel(Change *change, void *cancellation);

bool buyer_may_cancel(const Order *order);

const Problem *cancel_as_buyer(Request *request);
const Problem *cancel_as_staff(Request *request);

const Problem *on_cancel_accepted(Change *change, const Event *event);
const Problem *on_cancel_refused(Change *change, const Event *event);
const Problem *on_payment_failed(Change *change, const Event *event);
