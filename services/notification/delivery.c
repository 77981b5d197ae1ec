/* The life of one delivery, as plain rules. */
#include <glib.h>
#include <inttypes.h>
#include <string.h>

#include "common/base/secret.h"
#include "services/notification/news.h"
#include "services/notification/webhook.h"

enum {
    MAX_LOGGED_ATTEMPTS = 20,
    HTTP_GONE = 410,
};

static const int64_t pauses[] = {
    1 * SECONDS, 5 * SECONDS, 30 * SECONDS, 2 * MINUTES, 10 * MINUTES, 30 * MINUTES,
    2 * HOURS,   5 * HOURS,   10 * HOURS,   14 * HOURS,  20 * HOURS,   24 * HOURS,
};

const Aggregate webhook_deliveries = {
    .table = "webhook_deliveries",
    .type = &webhook_delivery__descriptor,
    .columns = COLUMNS("endpoint_id", "order_id", "status", "created_at", "next_attempt_at"),
};

static const char *body_of(const Event *event, const char *type)
{
    Buffer body = {0};
    buffer_add_format(&body, "{\"type\":\"%s\",\"timestamp\":\"%s\",\"data\":", type,
                      time_format(event->occurred_at));
    codec_write_json(&body, event->message);
    buffer_add_char(&body, '}');
    return buffer_text(&body);
}

/* It sorts by time, and is the same in every run of the decision. */
static const char *delivery_id(const Event *event, const Letter *letter, const char *endpoint_id)
{
    const char *name = text_format("%s/%s/%s", endpoint_id, letter->order->id, letter->news);
    return text_format("msg_%012" PRIx64 "%.24s", event->occurred_at, digest_of(bytes_of(name)));
}

void queue_deliveries(Change *change, const Event *event, const Letter *letter)
{
    const WebhookRegistry *registry = change_peek(change, &webhook_registry, REGISTRY_KEY);
    if (!registry)
        return;

    const char *type = text_format("order.%s", letter->kind);
    const char *body = NULL;
    for (size_t i = 0; i < registry->n_endpoints; i++) {
        const WebhookEndpoint *endpoint = registry->endpoints[i];
        if (endpoint->n_events > 0 && !names_include(endpoint->events, endpoint->n_events, type))
            continue;
        if (!body)
            body = body_of(event, type);

        WebhookDelivery *delivery = webhook_delivery_new();
        delivery->id = delivery_id(event, letter, endpoint->id);
        delivery->endpoint_id = endpoint->id;
        delivery->order_id = letter->order->id;
        delivery->type = type;
        delivery->body = body;
        delivery->status = WEBHOOK_STATUS_PENDING;
        delivery->created_at = delivery->next_attempt_at = change_now(change);
        change_put(change, &webhook_deliveries, delivery->id, delivery);
        change_schedule(change, &webhook_job, endpoint->id, NULL, 0);
    }
}

static void log_attempt(WebhookDelivery *delivery, WebhookAttempt *attempt)
{
    APPEND(delivery, attempts, attempt);
    if (delivery->n_attempts > MAX_LOGGED_ATTEMPTS)
        memmove((void *)delivery->attempts, (void *)(delivery->attempts + 1),
                --delivery->n_attempts * sizeof(WebhookAttempt *));
}

void delivery_record(WebhookDelivery *delivery, WebhookAttempt *attempt, int64_t retry_after_ms)
{
    log_attempt(delivery, attempt);
    delivery->next_attempt_at = 0;
    if (attempt->status / 100 == 2) {
        delivery->status = WEBHOOK_STATUS_DELIVERED;
        return;
    }

    size_t earlier_failures = delivery->failures++;
    if (attempt->status == HTTP_GONE || earlier_failures >= COUNT_OF(pauses)) {
        delivery->status = WEBHOOK_STATUS_FAILED;
        return;
    }
    delivery->next_attempt_at =
        attempt->at + attempt->duration_ms + MAX(pauses[earlier_failures], retry_after_ms);
}

const char *delivery_signature(const WebhookDelivery *delivery, const char *secret,
                               const char *timestamp)
{
    size_t key_size = 0;
    g_autofree guchar *key = g_base64_decode(secret + strlen(SECRET_PREFIX), &key_size);
    const char *content = text_format("%s.%s.%s", delivery->id, timestamp, delivery->body);
    Bytes signature = signature_of((Bytes){key, key_size}, bytes_of(content));
    g_autofree char *encoded = g_base64_encode(signature.data, signature.length);
    return text_format("v1,%s", encoded);
}
