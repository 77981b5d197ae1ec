/* A PaymentIntent, from its creation to its capture or cancellation. */
#include <glib.h>
#include <inttypes.h>

#include "common/observe/log.h"
#include "services/payment/stripe.h"

static const struct {
    const char *name;
    PaymentStatus status;
} statuses[] = {
    {"requires_confirmation", PAYMENT_STATUS_PENDING},
    {"requires_action", PAYMENT_STATUS_REQUIRES_ACTION},
    {"requires_capture", PAYMENT_STATUS_AUTHORIZED},
    {"requires_payment_method", PAYMENT_STATUS_DECLINED},
    {"canceled", PAYMENT_STATUS_VOIDED},
    {"succeeded", PAYMENT_STATUS_CAPTURED},
};

/* Stripe words only some errors for buyers. The others can name our account's objects. */
static const char *reason_of(const StripeErrorJson *error, const char *otherwise)
{
    bool is_for_buyer = error && (text_equal(error->type, "card_error") ||
                                  g_str_has_prefix(error->code, "amount_too_"));
    return is_for_buyer ? text_or(error->message, otherwise) : otherwise;
}

static NextAction *next_action_of(const StripeIntentJson *json)
{
    NextAction *action = next_action_new();
    action->client_secret = json->client_secret;
    const StripeActionJson *next = json->next_action;
    if (!next)
        return action;

    action->type = next->type;
    if (next->redirect_to_url)
        action->url = next->redirect_to_url->url;
    else if (next->use_stripe_sdk)
        action->url = next->use_stripe_sdk->stripe_js;
    return action;
}

static const Problem *call_for_intent(StripeCall *call, Intent *intent)
{
    StripeIntentJson *json;
    const Problem *problem = stripe_call(call, &stripe_intent_json__descriptor, &json);
    if (problem)
        return problem;

    *intent = (Intent){.id = json->id};
    for (size_t i = 0; i < COUNT_OF(statuses); i++)
        if (text_equal(json->status, statuses[i].name))
            intent->status = statuses[i].status;

    if (intent->status == PAYMENT_STATUS_UNSPECIFIED)
        return problem_unavailable("The payment is still %s at stripe.", json->status);
    if (intent->status == PAYMENT_STATUS_REQUIRES_ACTION)
        intent->next_action = next_action_of(json);
    if (intent->status == PAYMENT_STATUS_DECLINED)
        intent->reason = reason_of(json->last_payment_error, "The payment was not approved.");
    return NULL;
}

static const char *path_of(const Payment *payment, const char *action)
{
    return text_format("/v1/payment_intents/%s%s%s", text_for_url(payment->intent_id),
                       action ? "/" : "", text_or(action, ""));
}

const Problem *stripe_read(const Payment *payment, Urgency urgency, Intent *intent)
{
    StripeCall call = {STRIPE_READ, path_of(payment, NULL), .urgency = urgency};
    return call_for_intent(&call, intent);
}

static const Problem *decline(const StripeCall *call, const Problem *refusal, Intent *intent)
{
    if (!text_equal(call->error->type, "card_error"))
        log_warning("%s", refusal->detail);
    *intent = (Intent){
        .status = PAYMENT_STATUS_DECLINED,
        .reason = reason_of(call->error, "The payment method was not accepted."),
    };
    return NULL;
}

const Problem *stripe_create(const AuthorizeRequest *request, Intent *intent)
{
    const char *currency = scope_own(g_ascii_strdown(request->currency, -1), g_free);
    StripeCall call = {
        .endpoint = STRIPE_CREATE,
        .path = "/v1/payment_intents",
        .urgency = URGENCY_BUYER,
        .key = stripe_key(request->order_id, "create", 0),
        .form = text_format("amount=%" PRId64 "&currency=%s&payment_method=%s&metadata[order_id]=%s"
                            "&capture_method=manual&payment_method_types[0]=card",
                            request->amount, text_for_url(currency),
                            text_for_url(request->payment_method), text_for_url(request->order_id)),
    };
    const Problem *problem = call_for_intent(&call, intent);
    /* There is no id to read by, but the key brings back a reply that was lost. */
    if (!call.was_answered && deadline_left(scope_current()->deadline) > 0)
        problem = call_for_intent(&call, intent);
    return provider_refused(problem) ? decline(&call, problem, intent) : problem;
}

/*
 * Posts an action, and after an error reads the intent, which may have moved all the same. The
 * error stands only if the intent is still short of `goal`.
 */
static const Problem *act(const Payment *payment, const char *action, PaymentStatus goal,
                          StripeCall *call, Intent *intent)
{
    call->path = path_of(payment, action);
    for (int number = 0;; number++) {
        call->key = stripe_key(payment->order_id, action, number);
        const Problem *problem = call_for_intent(call, intent);
        if (!problem)
            return NULL;

        const Problem *unread = stripe_read(payment, call->urgency, intent);
        if (provider_refused(unread))
            return problem_new(422, "unknown_intent", "stripe does not know the intent %s.",
                               payment->intent_id);
        if (unread)
            return unread;
        if (intent->status >= goal)
            return NULL;
        if (!call->key_is_spent)
            return problem;
    }
}

const Problem *stripe_confirm(const Payment *payment, const char *return_url, Intent *intent)
{
    StripeCall call = {STRIPE_CONFIRM, .urgency = URGENCY_BUYER};
    if (!text_is_empty(return_url))
        call.form = text_format("return_url=%s", text_for_url(return_url));

    const Problem *problem = act(payment, "confirm", PAYMENT_STATUS_REQUIRES_ACTION, &call, intent);
    return provider_refused(problem) ? decline(&call, problem, intent) : problem;
}

const Problem *stripe_capture(const Payment *payment, Intent *intent)
{
    StripeCall call = {STRIPE_CAPTURE, .urgency = URGENCY_BACKGROUND};
    const Problem *problem = act(payment, "capture", PAYMENT_STATUS_DECLINED, &call, intent);
    if (problem && !provider_refused(problem))
        return problem;

    if (intent->status != PAYMENT_STATUS_CAPTURED) {
        intent->status = PAYMENT_STATUS_FAILED;
        intent->reason = reason_of(call.error, "The payment could not be captured.");
    }
    return NULL;
}

const Problem *stripe_cancel(const Payment *payment, Intent *intent)
{
    StripeCall call = {STRIPE_CANCEL, .urgency = URGENCY_BACKGROUND};
    const Problem *problem = act(payment, "cancel", PAYMENT_STATUS_VOIDED, &call, intent);
    /* Stripe refuses while a confirm is running, and that confirm may end in a hold. */
    if (provider_refused(problem) || (!problem && intent->status < PAYMENT_STATUS_VOIDED))
        return problem_unavailable("stripe cannot cancel the intent yet.");
    return problem;
}
