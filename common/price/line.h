/* Prices one line, up to its campaign. Coupon and tax need the whole quote. */
#pragma once

#include "common/price/price.h"

/*
 * Fills in `quoted`, which has its `line`. A subtotal above `room` is refused. Brings
 * `valid_until` forward to the SKU's next campaign boundary. Pointers start at the line.
 */
const Problem *price_line(const PriceContext *context, int64_t room, QuoteLine *quoted,
                          Time *valid_until);
