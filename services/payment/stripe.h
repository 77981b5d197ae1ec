/* Stripe's PaymentIntents API as a Processor. processor.h states the contract. */
#pragma once

#include "common/base/settings.h"
#include "common/provider/provider.h"
#include "services/payment/processor.h"
#include "services/payment/stripe.pb-c.h"

/* stripe_client.c */

extern const Setting stripe_settings[];

const Problem *stripe_start(void);
const char *stripe_public_key(void);
const char *stripe_webhook_secret(void);

/* Stripe limits each of these by itself. */
typedef enum StripeEndpoint {
    STRIPE_CREATE,
    STRIPE_CONFIRM,
    STRIPE_READ,
    STRIPE_CAPTURE,
    STRIPE_CANCEL,
    STRIPE_REFUND,
    STRIPE_LIST_REFUNDS,
    STRIPE_ENDPOINT_COUNT,
} StripeEndpoint;

typedef struct StripeCall {
    StripeEndpoint endpoint;
    const char *path;
    Urgency urgency;
    /* A call with an idempotency key is a POST of `form`. Any other is a GET. */
    const char *key;
    const char *form;

    /* The rest is the outcome. */
    bool was_answered;
    /* Stripe's account of a refusal. */
    const StripeErrorJson *error;
    /* The key only replays an old error, so a new attempt needs a new one. */
    bool key_is_spent;
} StripeCall;

/* Ends as provider_call does, and decodes the answer into the struct pointer at `message`. */
const Problem *stripe_call(StripeCall *call, const MessageType *type, void *message);

/*
 * A key replays its first answer, even a 500. So the keys of an action are numbered, and every
 * run of every replica starts at 0, and moves on only from a key that is spent.
 */
const char *stripe_key(const char *order_id, const char *action, int number);

/* stripe_intents.c */

const Problem *stripe_create(const AuthorizeRequest *request, Intent *intent);
const Problem *stripe_confirm(const Payment *payment, const char *return_url, Intent *intent);
const Problem *stripe_read(const Payment *payment, Urgency urgency, Intent *intent);
const Problem *stripe_capture(const Payment *payment, Intent *intent);
const Problem *stripe_cancel(const Payment *payment, Intent *intent);

/* stripe_refunds.c */

const Problem *stripe_refund(const Payment *payment, PaymentRefund *refund);

/* stripe_webhook.c */

bool stripe_signature_is_valid(const char *secret, const char *header, Bytes body, Time now);
const Problem *stripe_read_webhook(const Request *request, const char **order_id);
