/* Stripe's settings, and the way that every call to it is made. */
#include <glib.h>

#include "common/service/shop.h"
#include "services/payment/stripe.h"

#define STRIPE_VERSION "2024-06-20"

static Provider stripe = {.breaker.name = "stripe"};
static RateLimit endpoint_limits[STRIPE_ENDPOINT_COUNT];
static int64_t endpoint_rate;
static const char *public_key;
static const char *webhook_secret;

const Setting stripe_settings[] = {
    {"stripe-url", "Where Stripe's API, or the sandbox, is.", .text = &stripe.url},
    {"stripe-key", "Stripe's secret key.", .text = &stripe.key},
    {"stripe-public-key", "Stripe's publishable key, for storefronts.", "", .text = &public_key},
    {"stripe-webhook-secret", "The signing secret of the endpoint /webhooks/payment.",
     .text = &webhook_secret, .min = MIN_SECRET_LENGTH},
    {"stripe-timeout", "How long one call may take. A checkout's own deadline cuts it short.",
     "20s", .duration = &stripe.timeout_ms, .min = 1},
    {"stripe-rate-limit", "Calls a second from each replica. 0 is no limit.", "100",
     .number = &stripe.limit.per_second},
    {"stripe-endpoint-rate-limit", "Calls a second to any one endpoint. 0 is no limit.", "25",
     .number = &endpoint_rate},
    {0},
};

const Problem *stripe_start(void)
{
    static const char *const unusual_units[] = {"ISK", "MGA", "UGX", NULL};
    if (g_strv_contains(unusual_units, shop.currency))
        return problem_new(422, "invalid_setting",
                           "Stripe does not count %s in its ISO 4217 minor unit, so every amount "
                           "would be wrong.",
                           shop.currency);
    if (g_str_has_prefix(public_key, "sk_") || g_str_has_prefix(public_key, "rk_"))
        return problem_new(422, "invalid_setting",
                           "stripe-public-key is shown to everybody, and holds a secret key.");

    for (size_t i = 0; i < COUNT_OF(endpoint_limits); i++)
        endpoint_limits[i].per_second = endpoint_rate;
    return provider_check(&stripe);
}

const char *stripe_public_key(void)
{
    return public_key;
}

const char *stripe_webhook_secret(void)
{
    return webhook_secret;
}

const char *stripe_key(const char *order_id, const char *action, int number)
{
    return text_format("%s:%s:%d", text_for_url(order_id), action, number);
}

static bool header_is_true(const HttpReply *answer, const char *name)
{
    return text_equal(http_reply_header(answer, name), "true");
}

static const Problem *explain_refusal(StripeCall *call, const HttpReply *answer)
{
    if (header_is_true(answer, "Stripe-Should-Retry"))
        return problem_unavailable("stripe answered %d, and asks for a retry.", answer->status);

    StripeFailureJson *failure;
    const Problem *problem =
        provider_decode(&stripe, answer, &stripe_failure_json__descriptor, &failure);
    if (problem)
        return problem;

    call->error = failure->error;
    return problem_new(422, "provider_refused", "stripe refused with %d: %s.", answer->status,
                       text_or(call->error->code, call->error->type));
}

const Problem *stripe_call(StripeCall *call, const MessageType *type, void *message)
{
    Pair headers[3] = {{"Stripe-Version", STRIPE_VERSION}};
    ProviderCall http = {
        .method = "GET",
        .path = call->path,
        .headers = headers,
        .urgency = call->urgency,
        .endpoint_limit = &endpoint_limits[call->endpoint],
    };
    if (call->key) {
        headers[1] = (Pair){"Idempotency-Key", call->key};
        http.method = "POST";
        http.content_type = "application/x-www-form-urlencoded";
        http.body = bytes_of(text_or(call->form, ""));
    }

    HttpReply answer;
    const Problem *problem = provider_call(&stripe, &http, &answer);
    call->was_answered = answer.status != 0;
    call->error = NULL;
    call->key_is_spent = problem && header_is_true(&answer, "Idempotent-Replayed");
    if (provider_refused(problem))
        return explain_refusal(call, &answer);
    return problem ? problem : provider_decode(&stripe, &answer, type, message);
}
