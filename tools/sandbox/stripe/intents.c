#include <glib.h>
#include <string.h>

#include "common/base/secret.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/stripe/call.h"
#include "tools/sandbox/stripe/cards.h"
#include "tools/sandbox/stripe/stripe.h"
#include "tools/sandbox/web.h"

static const StripeError internal_error = {500, .type = "api_error",
                                           .message = "An unknown error occurred."};

static const StripeError *answer_with(StripeCall *call, const SandboxIntent *intent)
{
    Form expansions = form_inside(&call->form, "expand");
    bool expand_charge = false;
    for (size_t i = 0; i < expansions.n_fields; i++)
        expand_charge |= g_str_has_prefix(expansions.fields[i].value, "latest_charge");
    put_intent(&call->answer, NULL, intent, expand_charge);
    return NULL;
}

static const StripeError *find_intent(const StripeCall *call, SandboxIntent **intent)
{
    return stripe_find_intent(request_parameter(call->request, "id"), NULL, intent);
}

static const StripeError *unexpected_state(const SandboxIntent *intent, const char *deed)
{
    const char *message = text_format("This PaymentIntent could not be %s because it has a status "
                                      "of %s.",
                                      deed, intent_status_name(intent));
    return stripe_error((StripeError){400, .code = "payment_intent_unexpected_state",
                                      .message = message, .intent = intent});
}

static const StripeError *read_payment_method(const StripeCall *call, SandboxIntent *intent,
                                              bool confirming)
{
    const char *method = text_or(form_value(&call->form, "payment_method"), intent->payment_method);
    if (text_is_empty(method) && confirming)
        return stripe_missing_parameter("payment_method");
    if (!text_is_empty(method) && card_named(method) == CARD_UNKNOWN)
        return stripe_bad_parameter("payment_method", "resource_missing",
                                    text_format("No such PaymentMethod: '%s'", method));

    const char *return_url = form_value(&call->form, "return_url");
    if (return_url && !confirming)
        return stripe_bad_parameter("return_url", NULL,
                                    "The parameter `return_url` cannot be passed when creating a "
                                    "PaymentIntent unless `confirm` is set to true.");
    if (return_url && (strpbrk(return_url, "\r\n") || !g_uri_is_valid(return_url, 0, NULL)))
        return stripe_bad_parameter("return_url", "url_invalid", "Not a valid URL");

    intent->payment_method = method;
    intent->return_url = text_or(return_url, "");
    return NULL;
}

static const StripeError *ask_bank(StripeCall *call, SandboxIntent *intent)
{
    Card card = card_named(intent->payment_method);
    if (card == CARD_DECLINED) {
        bank_decline(intent, &card_declined);
        StripeError *error = stripe_error(card_declined);
        error->intent = intent;
        return error;
    }
    intent->error_code = "";
    if (card == CARD_CHALLENGED)
        intent->status = SANDBOX_INTENT_STATUS_REQUIRES_ACTION;
    else
        bank_authorize(intent);
    return answer_with(call, intent);
}

static const StripeError *read_terms(const StripeCall *call, SandboxIntent *intent)
{
    const StripeError *error = stripe_read_amount(call, "amount", &intent->amount);
    if (error)
        return error;
    if (intent->amount == 0)
        return stripe_missing_parameter("amount");

    const char *currency = form_value(&call->form, "currency");
    if (!currency)
        return stripe_missing_parameter("currency");
    intent->currency = scope_own(g_ascii_strdown(currency, -1), g_free);
    if (strlen(currency) != 3 || strspn(intent->currency, G_CSET_a_2_z) != 3)
        return stripe_bad_parameter("currency", NULL,
                                    text_format("Invalid currency: %s.", currency));

    const char *capture_method;
    error =
        stripe_read_choice(call, "capture_method",
                           PARAMETERS("automatic", "automatic_async", "manual"), &capture_method);
    intent->manual_capture = text_equal(capture_method, "manual");
    return error;
}

static SandboxIntent *new_intent(const StripeCall *call)
{
    SandboxIntent *intent = sandbox_intent_new();
    intent->id = object_id_new("pi");
    intent->secret = secret_new(12);
    intent->created = time_now() / SECONDS;
    intent->description = text_or(form_value(&call->form, "description"), "");

    Form metadata = form_inside(&call->form, "metadata");
    intent->order = text_or(form_value(&metadata, "order_id"), "");
    for (size_t i = 0; i < metadata.n_fields; i++) {
        SandboxIntent__MetadataEntry *entry =
            message_new(&sandbox_intent__metadata_entry__descriptor);
        entry->key = metadata.fields[i].name;
        entry->value = metadata.fields[i].value;
        APPEND(intent, metadata, entry);
    }
    return intent;
}

static const StripeError *create(StripeCall *call)
{
    const char *confirm = text_or(form_value(&call->form, "confirm"), "false");
    bool confirming = g_ascii_strcasecmp(confirm, "true") == 0;
    SandboxIntent *intent = new_intent(call);
    const StripeError *error = read_terms(call, intent);
    if (!error)
        error = read_payment_method(call, intent, confirming);
    if (error)
        return error;

    call->changed = intent;
    journal_totals()->payments++;
    if (!text_is_empty(intent->payment_method))
        intent->status = SANDBOX_INTENT_STATUS_REQUIRES_CONFIRMATION;
    return confirming ? ask_bank(call, intent) : answer_with(call, intent);
}

static const StripeError *get(StripeCall *call)
{
    SandboxIntent *intent;
    const StripeError *error = find_intent(call, &intent);
    return error ? error : answer_with(call, intent);
}

static const StripeError *confirm(StripeCall *call)
{
    SandboxIntent *intent;
    const StripeError *error = find_intent(call, &intent);
    if (error)
        return error;
    if (intent->charged || intent->status == SANDBOX_INTENT_STATUS_CANCELED)
        return unexpected_state(intent, "confirmed");

    error = read_payment_method(call, intent, true);
    if (error)
        return error;

    call->changed = intent;
    return ask_bank(call, intent);
}

static const StripeError *capture(StripeCall *call)
{
    SandboxIntent *intent;
    const StripeError *error = find_intent(call, &intent);
    if (error)
        return error;
    if (intent->status != SANDBOX_INTENT_STATUS_REQUIRES_CAPTURE)
        return unexpected_state(intent, "captured");

    int64_t amount = intent->amount;
    error = stripe_read_amount(call, "amount_to_capture", &amount);
    if (error)
        return error;
    if (amount > intent->amount)
        return stripe_bad_parameter("amount_to_capture", "amount_too_large",
                                    "The amount to capture is greater than the amount held.");

    call->changed = intent;
    Card card = card_named(intent->payment_method);
    if (card == CARD_HOLD_LAPSES) {
        bank_cancel(intent, "automatic");
        return unexpected_state(intent, "captured");
    }
    bank_capture(intent, amount);
    return card == CARD_CAPTURES_THEN_FAILS ? &internal_error : answer_with(call, intent);
}

static const StripeError *cancel(StripeCall *call)
{
    SandboxIntent *intent;
    const StripeError *error = find_intent(call, &intent);
    if (error)
        return error;
    if (intent->captured > 0 || intent->status == SANDBOX_INTENT_STATUS_CANCELED)
        return unexpected_state(intent, "canceled");

    const char *reason;
    error = stripe_read_choice(
        call, "cancellation_reason",
        PARAMETERS("abandoned", "duplicate", "fraudulent", "requested_by_customer"), &reason);
    if (error)
        return error;

    call->changed = intent;
    bank_cancel(intent, reason);
    return answer_with(call, intent);
}

#define CONFIRMATION_PARAMETERS                                                                    \
    "expand", "payment_method", "payment_method_options", "payment_method_types", "receipt_email", \
        "return_url", "shipping", "use_stripe_sdk"

const Problem *create_intent(Request *request)
{
    return stripe_serve(request, create,
                        PARAMETERS("amount", "automatic_payment_methods", "capture_method",
                                   "confirm", "currency", "description", "metadata",
                                   "statement_descriptor_suffix", CONFIRMATION_PARAMETERS));
}

const Problem *get_intent(Request *request)
{
    return stripe_serve(request, get, PARAMETERS("expand"));
}

const Problem *confirm_intent(Request *request)
{
    return stripe_serve(request, confirm, PARAMETERS(CONFIRMATION_PARAMETERS));
}

const Problem *capture_intent(Request *request)
{
    return stripe_serve(request, capture, PARAMETERS("amount_to_capture", "expand"));
}

const Problem *cancel_intent(Request *request)
{
    return stripe_serve(request, cancel, PARAMETERS("cancellation_reason", "expand"));
}
