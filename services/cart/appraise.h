/* Prices a cart and flags what checkout would refuse. These are pure. */
#pragma once

#include "common/price/price.h"
#include "services/cart/carts.h"

QuoteRequest *quote_request_of(const Cart *cart);

/* Fills in the cart's quote and flags. */
PriceRefusals appraise(const StoredCart *stored, const PriceContext *context);

/* Why the request's one line has no price, with a pointer from that line. NULL if it has one. */
const Problem *refusal_of_line(const QuoteRequest *request, const PriceContext *context);

/* False for NULL. */
bool is_about_quantity(const Problem *refusal);
