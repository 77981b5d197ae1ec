/* Staff read what became of each delivery, and send one again. */
#include "common/store/store.h"
#include "services/notification/webhook.h"

enum {
    DEFAULT_PAGE_SIZE = 50
};

/* "~" sorts after every key. */
static const Problem *select_page(const char *endpoint_id, const WebhookDeliveryQuery *query,
                                  size_t limit, Rows **rows)
{
    const char *status = query->status ? enum_name(&webhook_status__descriptor, query->status) : "";
    return sql_run(SQL("SELECT state FROM webhook_deliveries"
                       " WHERE endpoint_id = $1 AND key < $2"
                       " AND $3 IN ('', status) AND $4 IN ('', order_id)"
                       " ORDER BY key DESC LIMIT $5",
                       sql_text(endpoint_id), sql_text(text_or(query->cursor, "~")),
                       sql_text(status), sql_text(query->order_id), sql_integer((int64_t)limit)),
                   rows);
}

const Problem *list_deliveries(Request *request)
{
    const WebhookDeliveryQuery *query = request->input;
    size_t limit = query->limit ? query->limit : DEFAULT_PAGE_SIZE;
    WebhookEndpoint *endpoint = NULL;
    Rows *rows = NULL;
    const Problem *problem = endpoint_read(request_parameter(request, "id"), &endpoint);
    if (!problem)
        problem = select_page(endpoint->id, query, limit + 1, &rows);
    if (problem)
        return problem;

    WebhookDeliveryPage *page = webhook_delivery_page_new();
    for (size_t i = 0; i < rows_count(rows) && i < limit; i++) {
        WebhookDelivery *delivery = rows_state(rows, i, 0, &webhook_delivery__descriptor);
        delivery->body = "";
        APPEND(page, items, delivery);
    }
    if (rows_count(rows) > limit)
        page->next_cursor = page->items[limit - 1]->id;
    return reply(request, page);
}

static const Problem *check_found(const Request *request, const WebhookDelivery *delivery)
{
    if (!delivery || !text_equal(delivery->endpoint_id, request_parameter(request, "id")))
        return problem_not_found("delivery");
    return NULL;
}

const Problem *get_delivery(Request *request)
{
    WebhookDelivery *delivery = NULL;
    const Problem *problem = store_read(&webhook_deliveries, request_parameter(request, "delivery"),
                                        (void *)&delivery, NULL);
    if (!problem)
        problem = check_found(request, delivery);
    return problem ? problem : reply(request, delivery);
}

typedef struct Retry {
    const Request *request;
    WebhookDelivery *delivery;
} Retry;

static const Problem *queue_again(Change *change, void *input)
{
    Retry *retry = input;
    WebhookDelivery *delivery = retry->delivery =
        change_get(change, &webhook_deliveries, request_parameter(retry->request, "delivery"));
    const Problem *problem = check_found(retry->request, delivery);
    if (problem)
        return problem;

    delivery->status = WEBHOOK_STATUS_PENDING;
    delivery->failures = 0;
    delivery->next_attempt_at = change_now(change);
    change_schedule(change, &webhook_job, delivery->endpoint_id, NULL, 0);
    return NULL;
}

const Problem *retry_delivery(Request *request)
{
    Retry retry = {.request = request};
    const Problem *problem = store_run(queue_again, &retry);
    return problem ? problem : reply(request, retry.delivery);
}

const Problem *prune_deliveries(void)
{
    return sql_prune(SQL("DELETE FROM webhook_deliveries WHERE key IN ("
                         " SELECT key FROM webhook_deliveries WHERE created_at < $1 LIMIT 1000)",
                         sql_time(time_now() - webhook_options.retention_ms)));
}
