#include "services/order/buyer.h"

#include "common/base/secret.h"
#include "common/service/order_token.h"

const Problem *buyer_identify(const Request *request, Buyer *buyer)
{
    (void)request;
    *buyer = (Buyer){0};
    return NULL;
}

const char *buyer_name(const char *customer_id, const char *email)
{
    if (!text_is_empty(customer_id))
        return text_format("account:%s", customer_id);
    return text_format("guest:%s", text_fold(email));
}

const Problem *visitor_identify(const Request *request, Visitor *visitor)
{
    const char *bearer = request_bearer(request);
    if (!bearer)
        return problem_new(401, "unauthorized", "Send the order's token as a bearer token.");

    const char *id = request_parameter(request, "id");
    *visitor = (Visitor){.order_id = id, .has_order_token = secret_equal(bearer, order_token(id))};
    return visitor->has_order_token ? NULL : buyer_identify(request, &visitor->buyer);
}

bool visitor_owns(const Visitor *visitor, const Order *order)
{
    if (!order)
        return false;
    const char *account = visitor->buyer.customer_id;
    return visitor->has_order_token ||
           (!text_is_empty(account) && text_equal(account, order->summary->customer_id));
}
