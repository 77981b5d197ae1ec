/* Order's calls to stock and payment. They wait, and each may be repeated safely. */
#pragma once

#include "common/base/settings.h"
#include "services/order/order.h"

extern const Setting peer_settings[];

void peers_start(void);

/* The longest that a checkout waits for "stock" or "payment". */
int64_t peer_timeout_ms(const char *service);

/* How long its calls may take on average, if the slowest are still to be in time. */
double peer_comfort_ms(const char *service);

/* True while stock_reserve would fail without trying. */
bool stock_is_down(void);

/* A buyer waits for these four, so they have short deadlines. */

/* After `out_of_stock` nothing is reserved. After any other problem, it may be. */
const Problem *stock_reserve(const Order *order);
void stock_try_release(const char *order_id);
const Problem *payment_authorize(const Order *order, const CheckoutRequest *request,
                                 Authorization **authorization);
bool payment_is_down(void);

/* Jobs make these, and repeat them until they succeed. */

const Problem *stock_release(const char *order_id);
const Problem *payment_void(const char *order_id);
const Problem *payment_read_authorization(const char *order_id, Authorization **authorization);
