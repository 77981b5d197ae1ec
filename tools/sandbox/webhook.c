#include "tools/sandbox/webhook.h"

#include "common/observe/log.h"
#include "common/runtime/worker.h"
#include "tools/sandbox/config.h"

/* Enough to outlast some minutes of a stopped shop. */
enum {
    MAX_ATTEMPTS = 100
};

typedef struct Webhook {
    const char *path;
    const char *body;
    WebhookSigner *sign;
} Webhook;

static bool try_delivery(const Webhook *webhook)
{
    Scope scope;
    scope_enter(&scope);
    HttpCall call = {
        .method = "POST",
        .url = text_format("%s%s", config.shop_url, webhook->path),
        .headers = (Pair[]){webhook->sign(webhook->body), {0}},
        .content_type = "application/json",
        .body = bytes_of(webhook->body),
        .timeout_ms = 10 * SECONDS,
    };
    HttpReply answer;
    bool delivered = !http_send(&call, &answer) && answer.status / 100 == 2;
    scope_leave(&scope);
    return delivered;
}

static void deliver(void *argument)
{
    Webhook webhook = *(const Webhook *)argument;
    webhook.body = text_copy(webhook.body);
    for (int attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
        if (try_delivery(&webhook) || !worker_sleep(backoff_ms(attempt, 100, 5 * SECONDS)))
            return;
    }
    log_warning("Gave up on a webhook to %s after %d attempts.", webhook.path, MAX_ATTEMPTS);
}

void webhook_send(const char *path, const char *body, WebhookSigner *sign)
{
    if (!text_is_empty(config.shop_url))
        worker_start(deliver, &(Webhook){path, body, sign});
}
