/*
 * All that the service asks of a payment provider. Every call may be repeated, at any time, and
 * does its work at most once. A transient problem means that the outcome is unknown.
 */
#pragma once

#include "common/http/rate_limit.h"
#include "common/http/server.h"
#include "proto/checkout_calls.pb-c.h"
#include "services/payment/state.pb-c.h"

/* The provider's object for one order's payment, as it was just seen. */
typedef struct Intent {
    const char *id;
    PaymentStatus status;
    const char *reason;      /* when it is declined or failed; fit for the buyer to read */
    NextAction *next_action; /* when it requires action */
} Intent;

typedef struct Processor {
    const char *name;
    /* Checks the settings. */
    const Problem *(*start)(void);
    const char *(*public_key)(void);

    /* Makes a pending intent, which holds no money, or gives a declined one without an id. */
    const Problem *(*create)(const AuthorizeRequest *request, Intent *intent);
    /* Asks for the hold. The intent is no longer pending afterwards. */
    const Problem *(*confirm)(const Payment *payment, const char *return_url, Intent *intent);
    const Problem *(*read)(const Payment *payment, Urgency urgency, Intent *intent);
    /* The intent is captured or failed afterwards. */
    const Problem *(*capture)(const Payment *payment, Intent *intent);
    /* The intent is voided afterwards, so that no confirm can succeed, or was found captured. */
    const Problem *(*cancel)(const Payment *payment, Intent *intent);
    /*
     * Makes the refund unless it exists, and sets its status, reason and provider_id. With more
     * `retries` it is another refund.
     */
    const Problem *(*refund)(const Payment *payment, PaymentRefund *refund);

    /* Checks the signature. `order_id` is NULL unless a challenge or a refund may have ended. */
    const Problem *(*read_webhook)(const Request *request, const char **order_id);
} Processor;

/* The one in use. */
extern const Processor *const processor;
