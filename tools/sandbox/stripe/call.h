/* What every Stripe call goes through: the key, the form, idempotency, faults and errors. */
#pragma once

#include "common/http/server.h"
#include "tools/sandbox/stripe/form.h"
#include "tools/sandbox/stripe/objects.h"

typedef struct StripeCall {
    Request *request;
    Form form;
    /* The intent that the call changed. It is stored even if the call ends in an error. */
    SandboxIntent *changed;
    Buffer answer;
} StripeCall;

/* It must not wait. */
typedef const StripeError *StripeAction(StripeCall *call);

#define PARAMETERS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `parameters` are the ones that the action accepts. */
const Problem *stripe_serve(Request *request, StripeAction *action, const char *const *parameters);

/* A 400 that names a parameter. As at Stripe, it leaves the idempotency key unused. */
StripeError *stripe_bad_parameter(const char *parameter, const char *code, const char *message);
StripeError *stripe_missing_parameter(const char *parameter);

/* Missing, it is a 404 if `parameter` is NULL because the id came from the path, and else a 400. */
const StripeError *stripe_find_intent(const char *id, const char *parameter,
                                      SandboxIntent **intent);

/* Leaves `amount` alone if the form lacks it. */
const StripeError *stripe_read_amount(const StripeCall *call, const char *parameter,
                                      int64_t *amount);

/* Gives "" if the form lacks it. */
const StripeError *stripe_read_choice(const StripeCall *call, const char *parameter,
                                      const char *const *choices, const char **choice);
