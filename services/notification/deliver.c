/*
 * An endpoint's job sends what is due, a round at a time. There are more job slots than there can
 * be endpoints, so a receiver that hangs holds up only its own queue.
 */
#include <inttypes.h>

#include "common/http/client.h"
#include "common/observe/metrics.h"
#include "common/runtime/worker.h"
#include "common/store/store.h"
#include "services/notification/webhook.h"

enum {
    ROUND_SIZE = 16,
    MAX_REPLY = 64 << 10,
    /* With one more round at the longest timeout, this stays inside a job's minute. */
    TURN_MS = 20000,
};

WebhookOptions webhook_options;

const Setting webhook_settings[] = {
    {"webhook-allow-private", "Let webhooks go to private and loopback addresses.", "false",
     .flag = &webhook_options.allow_private},
    {"webhook-timeout", "How long a receiver has to answer.", "15s",
     .duration = &webhook_options.timeout_ms, .min = 100, .max = 30 * SECONDS},
    {"webhook-retention", "How long a delivery is kept, whether or not it has arrived.", "14d",
     .duration = &webhook_options.retention_ms, .min = SECONDS},
    {0},
};

static Metric attempts = {
    .name = "pazar_webhook_attempts_total",
    .help = "Attempts to deliver a webhook.",
    .labels = {"outcome"},
};

typedef struct Sending {
    const WebhookEndpoint *endpoint;
    const WebhookDelivery *delivery;
    Scope *round;
    WebhookAttempt *attempt;
    int64_t retry_after_ms;
} Sending;

static const Problem *post(const Sending *sending, HttpReply *answer)
{
    const WebhookDelivery *delivery = sending->delivery;
    const char *timestamp = text_format("%" PRId64, time_now() / SECONDS);
    const Pair headers[] = {
        {"webhook-id", delivery->id},
        {"webhook-timestamp", timestamp},
        {"webhook-signature", delivery_signature(delivery, sending->endpoint->secret, timestamp)},
        {0},
    };
    HttpCall call = {
        .method = "POST",
        .url = sending->endpoint->url,
        .headers = headers,
        .content_type = "application/json",
        .body = bytes_of(delivery->body),
        .timeout_ms = webhook_options.timeout_ms,
        .public_only = !webhook_options.allow_private,
        .max_reply = MAX_REPLY,
    };
    return http_send(&call, answer);
}

static void attempt_delivery(void *argument)
{
    Sending *sending = argument;
    WebhookAttempt *attempt = sending->attempt;
    attempt->at = time_now();

    HttpReply answer;
    const Problem *problem = post(sending, &answer);
    attempt->duration_ms = time_now() - attempt->at;
    attempt->status = answer.status;
    sending->retry_after_ms = http_retry_after_ms(&answer);
    metric_count(&attempts, LABELS(answer.status / 100 == 2 ? "delivered" : "failed"), 1);

    if (answer.status == 0) {
        Scope *own = scope_switch(sending->round);
        attempt->error = text_copy(problem->detail);
        scope_switch(own);
    }
}

/* `input` ends with {0}. */
static const Problem *record_round(Change *change, void *input)
{
    for (const Sending *sending = input; sending->delivery; sending++) {
        WebhookDelivery *delivery = change_get(change, &webhook_deliveries, sending->delivery->id);
        if (delivery && delivery->status == WEBHOOK_STATUS_PENDING)
            delivery_record(delivery, sending->attempt, sending->retry_after_ms);
    }
    return NULL;
}

static const Problem *select_due(const char *endpoint_id, Rows **rows)
{
    return sql_run(SQL("SELECT state FROM webhook_deliveries"
                       " WHERE endpoint_id = $1 AND next_attempt_at <= $2"
                       " ORDER BY next_attempt_at LIMIT $3",
                       sql_text(endpoint_id), sql_time(time_now()), sql_integer(ROUND_SIZE)),
                   rows);
}

static const Problem *delete_all_of(const char *endpoint_id)
{
    return sql_prune(SQL("DELETE FROM webhook_deliveries WHERE key IN ("
                         " SELECT key FROM webhook_deliveries WHERE endpoint_id = $1 LIMIT 1000)",
                         sql_text(endpoint_id)));
}

static const Problem *send_round(const char *endpoint_id, bool *has_more)
{
    *has_more = false;
    WebhookEndpoint *endpoint = NULL;
    const Problem *problem = endpoint_read(endpoint_id, &endpoint);
    if (problem)
        return problem_is(problem, "not_found") ? delete_all_of(endpoint_id) : problem;

    Rows *due = NULL;
    problem = select_due(endpoint_id, &due);
    if (problem || rows_count(due) == 0)
        return problem;

    Sending round[ROUND_SIZE + 1] = {0};
    TaskGroup senders = {0};
    for (size_t i = 0; i < rows_count(due); i++) {
        round[i] = (Sending){
            .endpoint = endpoint,
            .delivery = rows_state(due, i, 0, &webhook_delivery__descriptor),
            .round = scope_current(),
            .attempt = webhook_attempt_new(),
        };
        group_start(&senders, attempt_delivery, &round[i]);
    }
    group_wait(&senders, NO_DEADLINE);
    *has_more = rows_count(due) == ROUND_SIZE;
    return store_run(record_round, round);
}

/* What is left at the end of its turn, or falls due later, is found by wake_due_endpoints. */
static const Problem *work_through_queue(const Job *job)
{
    Deadline turn_end = deadline_in(TURN_MS);
    const Problem *problem = NULL;
    bool has_more = true;
    while (has_more && !problem && deadline_left(turn_end) > 0 && !workers_stopping()) {
        Scope round;
        scope_enter(&round);
        problem = send_round(job->key, &has_more);
        scope_switch(round.outer);
        problem = problem_copy(problem);
        scope_switch(&round);
        scope_leave(&round);
    }
    return problem;
}

const JobKind webhook_job = {
    .name = "webhooks",
    .run = work_through_queue,
    .concurrency = (size_t)2 * MAX_ENDPOINTS,
};

static const Problem *schedule_endpoints(Change *change, void *input)
{
    const Rows *endpoints = input;
    for (size_t i = 0; i < rows_count(endpoints); i++)
        change_schedule(change, &webhook_job, rows_text(endpoints, i, 0), NULL, 0);
    return NULL;
}

/* It hops from one endpoint's earliest delivery to the next one's, however long the queues are. */
static const Problem *select_due_endpoints(Rows **rows)
{
    return sql_run(SQL("WITH RECURSIVE earliest AS ("
                       " (SELECT endpoint_id, next_attempt_at FROM webhook_deliveries"
                       "  WHERE next_attempt_at IS NOT NULL ORDER BY 1, 2 LIMIT 1)"
                       " UNION ALL SELECT following.* FROM earliest, LATERAL ("
                       "  SELECT endpoint_id, next_attempt_at FROM webhook_deliveries"
                       "  WHERE next_attempt_at IS NOT NULL AND endpoint_id > earliest.endpoint_id"
                       "  ORDER BY 1, 2 LIMIT 1) AS following)"
                       " SELECT endpoint_id FROM earliest WHERE next_attempt_at <= $1",
                       sql_time(time_now())),
                   rows);
}

const Problem *wake_due_endpoints(void)
{
    Rows *endpoints = NULL;
    const Problem *problem = select_due_endpoints(&endpoints);
    if (problem || rows_count(endpoints) == 0)
        return problem;
    return store_run(schedule_endpoints, endpoints);
}
