/* Stripe's objects, as JSON. */
#pragma once

#include "tools/sandbox/json.h"
#include "tools/sandbox/state.pb-c.h"

typedef struct StripeError {
    int status;
    const char *type; /* invalid_request_error unless given */
    const char *code;
    const char *decline_code;
    const char *param;
    const char *message;
    const SandboxIntent *intent;
    bool should_retry;
} StripeError;

extern const StripeError card_declined;
extern const StripeError authentication_failed;

/* A copy in the current scope. */
StripeError *stripe_error(StripeError error);

const char *intent_status_name(const SandboxIntent *intent);
const char *intent_client_secret(const SandboxIntent *intent);
const char *refund_id(const SandboxIntent *intent, size_t index);

void put_stripe_error(Buffer *json, const char *name, const StripeError *error);
void put_intent(Buffer *json, const char *name, const SandboxIntent *intent, bool expand_charge);
void put_refund(Buffer *json, const SandboxIntent *intent, size_t index);
