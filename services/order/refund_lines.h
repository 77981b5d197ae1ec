/* What a refund by lines is worth. */
#pragma once

#include "services/order/order.h"

/*
 * Fills in the refund's `lines` and `amount`. A unit is worth its share of what was paid for its
 * line, and however a line is refunded piece by piece, the pieces add up to exactly its total.
 */
const Problem *refund_price_lines(const Order *order, const OrderRefundRequest *request,
                                  OrderRefund *refund);
