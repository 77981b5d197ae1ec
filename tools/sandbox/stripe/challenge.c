/* 3-D Secure: the page that a bank would show, and the webhook that tells the shop the result. */
#include <inttypes.h>
#include <string.h>

#include "common/base/secret.h"
#include "tools/sandbox/config.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/stripe/cards.h"
#include "tools/sandbox/stripe/form.h"
#include "tools/sandbox/stripe/stripe.h"
#include "tools/sandbox/web.h"
#include "tools/sandbox/webhook.h"

static const char title[] = "3-D Secure test";

static Pair sign_event(const char *body)
{
    int64_t now = time_now() / SECONDS;
    Bytes signature = signature_of(bytes_of(config.stripe_webhook_secret),
                                   bytes_of(text_format("%" PRId64 ".%s", now, body)));
    return (Pair){"Stripe-Signature", text_format("t=%" PRId64 ",v1=%s", now, hex_of(signature))};
}

static const char *event_type(const SandboxIntent *intent)
{
    if (!intent->charged)
        return "payment_intent.payment_failed";
    return intent->captured > 0 ? "payment_intent.succeeded"
                                : "payment_intent.amount_capturable_updated";
}

static void tell_shop(const SandboxIntent *intent)
{
    Buffer json = {0};
    begin_object(&json, NULL);
    put_text(&json, "id", object_id_new("evt"));
    put_text(&json, "object", "event");
    put_text(&json, "type", event_type(intent));
    put_integer(&json, "created", time_now() / SECONDS);
    put_flag(&json, "livemode", false);
    begin_object(&json, "data");
    put_intent(&json, "object", intent, false);
    end_object(&json);
    end_object(&json);
    webhook_send("/webhooks/payment", buffer_text(&json), sign_event);
}

static const Problem *find_challenged(const Request *request, SandboxIntent **intent)
{
    *intent = journal_intent(request_parameter(request, "intent"));
    if (!*intent)
        return problem_not_found("payment");
    if ((*intent)->status != SANDBOX_INTENT_STATUS_REQUIRES_ACTION)
        return problem_new(409, "challenge_over", "The challenge is over: the payment is %s.",
                           intent_status_name(*intent));
    return NULL;
}

const Problem *show_challenge(Request *request)
{
    SandboxIntent *intent;
    const Problem *problem = find_challenged(request, &intent);
    if (problem)
        return problem;
    return reply_page(request, title,
                      "<p>This page stands in for the buyer's bank. No real money moves.</p>"
                      "<form method=post>"
                      "<button name=result value=pass>Pass</button> "
                      "<button name=result value=fail>Fail</button>"
                      "</form>");
}

/* Stripe adds its parameters to the query, and keeps the fragment. */
static const char *way_back(const SandboxIntent *intent)
{
    const char *url = intent->return_url;
    size_t length = strcspn(url, "#");
    return text_format("%.*s%cpayment_intent=%s&payment_intent_client_secret=%s"
                       "&redirect_status=%s%s",
                       (int)length, url, memchr(url, '?', length) ? '&' : '?', intent->id,
                       intent_client_secret(intent), intent->charged ? "succeeded" : "failed",
                       url + length);
}

const Problem *answer_challenge(Request *request)
{
    SandboxIntent *intent;
    const Problem *problem = find_challenged(request, &intent);
    if (problem)
        return problem;

    Form form;
    bool parsed = form_parse(text_or(request->raw_body.data, ""), &form);
    const char *result = parsed ? form_value(&form, "result") : NULL;
    if (text_equal(result, "pass"))
        bank_authorize(intent);
    else if (text_equal(result, "fail"))
        bank_decline(intent, &authentication_failed);
    else
        return problem_in_field("/result", "Send the form field result=pass or result=fail.");

    SandboxEntry *entry = sandbox_entry_new();
    entry->intent = intent;
    journal_write(entry);
    tell_shop(intent);

    if (!text_is_empty(intent->return_url)) {
        reply_status(request, 303);
        reply_header(request, "Location", way_back(intent));
    }
    return reply_page(request, title,
                      text_format("<p>The challenge %s. You can close this page.</p>",
                                  intent->charged ? "passed" : "failed"));
}
