/* Who is asking. Decisions are given this, and never see a token. */
#pragma once

#include "common/http/server.h"
#include "services/order/order.h"

/* All blank for a guest. */
typedef struct Buyer {
    const char *customer_id;
    const char *price_list;
    bool may_pay_by_invoice;
} Buyer;

/* A session that cannot be checked is a problem, never a guest. A guest costs no call to Redis. */
const Problem *buyer_identify(const Request *request, Buyer *buyer);

/* Whom idempotency keys and coupon uses belong to: the account, or else the e-mail address. */
const char *buyer_name(const char *customer_id, const char *email);

/* Somebody who asks about the order in the route's {id}. */
typedef struct Visitor {
    const char *order_id;
    bool has_order_token;
    Buyer buyer;
} Visitor;

const Problem *visitor_identify(const Request *request, Visitor *visitor);

/* False for NULL, so that another's order cannot be told from a missing one. */
bool visitor_owns(const Visitor *visitor, const Order *order);
