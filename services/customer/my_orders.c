#include "common/session/session.h"
#include "proto/customer_api.pb-c.h"
#include "proto/shop.pb-c.h"
#include "services/customer/handlers.h"
#include "services/customer/purchases.h"

enum {
    DEFAULT_PAGE_SIZE = 50
};

static const char *status_of(const Purchase *purchase)
{
    if (purchase->is_cancelled)
        return "cancelled";
    if (purchase->is_delivered)
        return "delivered";
    if (purchase->is_shipped)
        return "shipped";
    return purchase->is_captured ? "paid" : "placed";
}

static CustomerOrder *describe(const char *order_id, const Purchase *purchase)
{
    CustomerOrder *order = customer_order_new();
    order->id = order_id;
    order->number = purchase->number;
    order->status = status_of(purchase);
    order->placed_at = purchase->placed_at;
    order->currency = purchase->currency;
    order->total = purchase->total;
    order->refunded = purchase->refunded;
    order->points = purchase->points;
    order->tracking_code = purchase->tracking_code;
    order->tracking_url = purchase->tracking_url;
    return order;
}

/* Order ids rise with time, and "~" sorts after all of them. */
static const Problem *select_newest(const char *customer_id, const char *cursor, size_t count,
                                    Rows **rows)
{
    return sql_run(SQL("SELECT key, state"
                       "  FROM purchases"
                       " WHERE customer_id = $1 AND key < $2"
                       " ORDER BY key DESC"
                       " LIMIT $3",
                       sql_text(customer_id), sql_text(text_or(cursor, "~")),
                       sql_integer((int64_t)count)),
                   rows);
}

const Problem *list_my_orders(Request *request)
{
    const Session *session = NULL;
    const Problem *problem = session_require(request_bearer(request), &session);
    if (problem)
        return problem;

    const PageRequest *page = request->input;
    size_t limit = page->limit ? (size_t)page->limit : DEFAULT_PAGE_SIZE;
    Rows *rows = NULL;
    problem = select_newest(session->customer_id, page->cursor, limit + 1, &rows);
    if (problem)
        return problem;

    CustomerOrderList *list = customer_order_list_new();
    for (size_t i = 0; i < rows_count(rows) && i < limit; i++) {
        const Purchase *purchase = rows_state(rows, i, 1, &purchase__descriptor);
        APPEND(list, items, describe(rows_text(rows, i, 0), purchase));
    }
    if (rows_count(rows) > limit)
        list->next_cursor = rows_text(rows, limit - 1, 0);
    reply_header(request, "Cache-Control", "no-store");
    return reply(request, list);
}
