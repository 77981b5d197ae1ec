/* Order admits a refund under its row lock, counting those in flight. Payment carries it out. */
#pragma once

#include "common/http/server.h"
#include "services/order/order.h"

/* What has gone back to the buyer. */
int64_t refunded_amount(const Order *order);

/* What may still be asked for. */
int64_t refundable_amount(const Order *order);

typedef struct RefundWish {
    const char *order_id;
    const char *idempotency_key;
    const OrderRefundRequest *request;
    /* The new refund, or the one that the key made before. */
    const OrderRefund *refund;
} RefundWish;

const Problem *admit_refund(Change *change, void *refund_wish);

const Problem *refund_order(Request *request);

const Problem *on_payment_refunded(Change *change, const Event *event);
const Problem *on_refund_failed(Change *change, const Event *event);
