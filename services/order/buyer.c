#include "services/order/buyer.h"

#include "common/base/secret.h"
#include "common/service/order_token.h"
#include "common/session/session.h"

const Problem *buyer_identify(const Request *request, Buyer *buyer)
{
    const Session *session;
    const Problem *problem = session_find(request_bearer(request), &session);
    if (problem)
        return problem;

    *buyer = (Buyer){0};
    if (session)
        *buyer = (Buyer){session->customer_id, session->price_list, session->may_pay_by_invoice};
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
        return problem_new(401, "unauthorized", "Send a session, or the order's token.");

    const char *id = request_parameter(request, "id");
    *visitor = (Visitor){.order_id = id, .has_order_token = secret_equal(bearer, order_token(id))};
    return is_session_token(bearer) ? buyer_identify(request, &visitor->buyer) : NULL;
}

bool visitor_owns(const Visitor *visitor, const Order *order)
{
    if (!order)
        return false;
    const char *account = visitor->buyer.customer_id;
    return visitor->has_order_token ||
           (!text_is_empty(account) && text_equal(account, order->summary->customer_id));
}
