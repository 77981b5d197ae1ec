#include "tools/sandbox/stripe/objects.h"

#include "tools/sandbox/config.h"
#include "tools/sandbox/web.h"

const StripeError card_declined = {402, "card_error", "card_declined", "generic_decline",
                                   .message = "Your card was declined."};

const StripeError authentication_failed = {
    400, .code = "payment_intent_authentication_failure",
    .message = "The provided PaymentMethod has failed authentication."};

StripeError *stripe_error(StripeError error)
{
    StripeError *copy = NEW(StripeError);
    *copy = error;
    return copy;
}

const char *intent_status_name(const SandboxIntent *intent)
{
    return enum_name(&sandbox_intent_status__descriptor, intent->status);
}

const char *intent_client_secret(const SandboxIntent *intent)
{
    return text_format("%s_secret_%s", intent->id, intent->secret);
}

const char *refund_id(const SandboxIntent *intent, size_t index)
{
    return text_format("%s_%zu", related_id("re", intent->id), index + 1);
}

static void put_if_given(Buffer *json, const char *name, const char *text)
{
    if (!text_is_empty(text))
        put_text(json, name, text);
}

static void put_error_fields(Buffer *json, const StripeError *error)
{
    put_text(json, "type", text_or(error->type, "invalid_request_error"));
    put_if_given(json, "code", error->code);
    put_if_given(json, "decline_code", error->decline_code);
    put_if_given(json, "param", error->param);
    put_text(json, "message", error->message);
}

void put_stripe_error(Buffer *json, const char *name, const StripeError *error)
{
    begin_object(json, name);
    put_error_fields(json, error);
    if (error->intent)
        put_intent(json, "payment_intent", error->intent, false);
    end_object(json);
}

static void put_last_error(Buffer *json, const char *code)
{
    if (text_is_empty(code)) {
        put_null(json, "last_payment_error");
        return;
    }
    bool was_declined = text_equal(code, card_declined.code);
    begin_object(json, "last_payment_error");
    put_error_fields(json, was_declined ? &card_declined : &authentication_failed);
    end_object(json);
}

static void put_next_action(Buffer *json, const SandboxIntent *intent)
{
    if (intent->status != SANDBOX_INTENT_STATUS_REQUIRES_ACTION) {
        put_null(json, "next_action");
        return;
    }
    const char *page = text_format("%s/challenge/%s", config.public_url, intent->id);
    const char *type = text_is_empty(intent->return_url) ? "use_stripe_sdk" : "redirect_to_url";
    begin_object(json, "next_action");
    put_text(json, "type", type);
    begin_object(json, type);
    if (text_is_empty(intent->return_url)) {
        put_text(json, "type", "three_d_secure_redirect");
        put_text(json, "stripe_js", page);
    } else {
        put_text(json, "url", page);
        put_text(json, "return_url", intent->return_url);
    }
    end_object(json);
    end_object(json);
}

static void put_charge(Buffer *json, const char *name, const SandboxIntent *intent)
{
    begin_object(json, name);
    put_text(json, "id", related_id("ch", intent->id));
    put_text(json, "object", "charge");
    put_text(json, "status", "succeeded");
    put_integer(json, "amount", intent->amount);
    put_integer(json, "amount_captured", intent->captured);
    put_integer(json, "amount_refunded", intent->refunded);
    put_flag(json, "captured", intent->captured > 0);
    put_flag(json, "refunded", intent->captured > 0 && intent->refunded == intent->captured);
    put_flag(json, "paid", true);
    put_text(json, "currency", intent->currency);
    put_text(json, "payment_intent", intent->id);
    put_integer(json, "created", intent->created);
    end_object(json);
}

void put_intent(Buffer *json, const char *name, const SandboxIntent *intent, bool expand_charge)
{
    bool is_held = intent->status == SANDBOX_INTENT_STATUS_REQUIRES_CAPTURE;
    begin_object(json, name);
    put_text(json, "id", intent->id);
    put_text(json, "object", "payment_intent");
    put_text(json, "status", intent_status_name(intent));
    put_integer(json, "amount", intent->amount);
    put_integer(json, "amount_capturable", is_held ? intent->amount : 0);
    put_integer(json, "amount_received", intent->captured);
    put_text(json, "currency", intent->currency);
    put_text(json, "capture_method", intent->manual_capture ? "manual" : "automatic");
    put_text(json, "client_secret", intent_client_secret(intent));
    put_text(json, "payment_method", intent->payment_method);
    put_json(json, "payment_method_types", "[\"card\"]");
    put_text(json, "description", intent->description);
    put_text(json, "cancellation_reason", intent->cancellation_reason);
    put_integer(json, "created", intent->created);
    put_flag(json, "livemode", false);
    put_last_error(json, intent->error_code);
    put_next_action(json, intent);
    if (intent->charged && expand_charge)
        put_charge(json, "latest_charge", intent);
    else
        put_text(json, "latest_charge", intent->charged ? related_id("ch", intent->id) : NULL);

    begin_object(json, "metadata");
    for (size_t i = 0; i < intent->n_metadata; i++)
        put_if_given(json, intent->metadata[i]->key, intent->metadata[i]->value);
    end_object(json);
    end_object(json);
}

void put_refund(Buffer *json, const SandboxIntent *intent, size_t index)
{
    const SandboxRefund *refund = intent->refunds[index];
    begin_object(json, NULL);
    put_text(json, "id", refund_id(intent, index));
    put_text(json, "object", "refund");
    put_text(json, "status", refund->failed ? "failed" : "succeeded");
    if (refund->failed)
        put_text(json, "failure_reason", "expired_or_canceled_card");
    put_integer(json, "amount", refund->amount);
    put_text(json, "currency", intent->currency);
    put_text(json, "charge", related_id("ch", intent->id));
    put_text(json, "payment_intent", intent->id);
    put_text(json, "reason", refund->reason);
    put_integer(json, "created", refund->created);

    begin_object(json, "metadata");
    for (size_t i = 0; i < refund->n_metadata; i++)
        put_if_given(json, refund->metadata[i]->key, refund->metadata[i]->value);
    end_object(json);
    end_object(json);
}
