/* Outgoing webhooks. Each endpoint has a queue of deliveries, and one job that works through it. */
#pragma once

#include "common/base/settings.h"
#include "common/events/event.h"
#include "common/http/server.h"
#include "common/jobs/job.h"
#include "services/notification/state.pb-c.h"

#define REGISTRY_KEY "endpoints"
#define SECRET_PREFIX "whsec_"

enum {
    MAX_ENDPOINTS = 32
};

typedef struct WebhookOptions {
    bool allow_private;
    int64_t timeout_ms;
    int64_t retention_ms;
} WebhookOptions;

extern WebhookOptions webhook_options;
extern const Setting webhook_settings[];

/* endpoints.c */
extern const Aggregate webhook_registry;
Handler register_endpoint;
Handler list_endpoints;
Handler get_endpoint;
Handler delete_endpoint;
/* 404 if there is none. */
const Problem *endpoint_read(const char *id, WebhookEndpoint **endpoint);

/* delivery.c */
extern const Aggregate webhook_deliveries;
/* For each endpoint that wants the letter's news. */
void queue_deliveries(Change *change, const Event *event, const Letter *letter);
/* Settles it, or sets its next attempt, no sooner than the receiver's `retry_after_ms`. */
void delivery_record(WebhookDelivery *delivery, WebhookAttempt *attempt, int64_t retry_after_ms);
/* The webhook-signature header of Standard Webhooks. */
const char *delivery_signature(const WebhookDelivery *delivery, const char *secret,
                               const char *timestamp);

/* deliver.c */
extern const JobKind webhook_job;
const Problem *wake_due_endpoints(void);

/* delivery_log.c */
Handler list_deliveries;
Handler get_delivery;
Handler retry_delivery;
const Problem *prune_deliveries(void);
