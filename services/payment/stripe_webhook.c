/* Stripe's webhooks. */
#include <glib.h>

#include "services/payment/stripe.h"

#define SIGNATURE_HEADER "Stripe-Signature"

enum {
    TOLERANCE_SECONDS = 300,
    /* Each costs a pass over the body. Stripe sends two while a secret is being replaced. */
    MAX_SIGNATURE_PARTS = 8,
};

static const char *const endings[] = {
    "payment_intent.amount_capturable_updated",
    "payment_intent.payment_failed",
    "payment_intent.canceled",
    "refund.updated",
    "refund.failed",
    "charge.refund.updated",
    NULL,
};

static void free_parts(void *parts)
{
    g_strfreev(parts);
}

/* The header reads t=<seconds>,v1=<hex>,v1=<hex>, and each v1 signs "<seconds>.<body>". */
bool stripe_signature_is_valid(const char *secret, const char *header, Bytes body, Time now)
{
    char **parts = scope_own(g_strsplit(text_or(header, ""), ",", MAX_SIGNATURE_PARTS), free_parts);
    const char *timestamp = "";
    for (char **part = parts; *part; part++)
        if (g_str_has_prefix(*part, "t="))
            timestamp = *part + strlen("t=");

    int64_t seconds;
    if (!text_to_integer(timestamp, &seconds) || seconds < now / SECONDS - TOLERANCE_SECONDS ||
        seconds > now / SECONDS + TOLERANCE_SECONDS)
        return false;

    Buffer message = {0};
    buffer_add_format(&message, "%s.", timestamp);
    buffer_add(&message, body.data, body.length);
    for (char **part = parts; *part; part++)
        if (g_str_has_prefix(*part, "v1=") &&
            provider_signed(secret, buffer_bytes(&message), *part + strlen("v1=")))
            return true;
    return false;
}

const Problem *stripe_read_webhook(const Request *request, const char **order_id)
{
    const char *header = request_header(request, SIGNATURE_HEADER);
    if (!stripe_signature_is_valid(stripe_webhook_secret(), header, request->raw_body, time_now()))
        return provider_bad_signature(SIGNATURE_HEADER);

    StripeEventJson *event;
    const Problem *problem =
        codec_from_foreign_json(&stripe_event_json__descriptor, request->raw_body, &event);
    if (problem)
        return problem;

    const StripeObjectJson *object = event->data ? event->data->object : NULL;
    if (g_strv_contains(endings, event->type) && object && object->metadata)
        *order_id = text_or(object->metadata->order_id, NULL);
    return NULL;
}
