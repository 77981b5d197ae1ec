#include "tools/sandbox/stripe/call.h"

#include <glib.h>
#include <string.h>

#include "common/base/secret.h"
#include "tools/sandbox/config.h"
#include "tools/sandbox/faults.h"
#include "tools/sandbox/journal.h"
#include "tools/sandbox/web.h"

enum {
    MAX_AMOUNT = 99999999,
    MAX_KEY_LENGTH = 255,
};

static const StripeError wrong_key = {401, .message = "Invalid API Key provided."};
static const StripeError malformed_form = {400, .message = "Invalid URL encoding."};
static const StripeError long_key = {400, .message = "An idempotency key has at most 255 bytes."};
static const StripeError key_reused = {
    400, .type = "idempotency_error",
    .message = "Keys for idempotent requests can only be used with the same parameters they were "
               "first used with."};
static const StripeError key_in_use = {
    409, .code = "idempotency_key_in_use", .should_retry = true,
    .message = "There is currently another in-progress request using this Idempotent Key."};
static const StripeError rate_limited = {429, .code = "rate_limit", .should_retry = true,
                                         .message = "Request rate limit exceeded."};
static const StripeError outage = {503, .type = "api_error", .should_retry = true,
                                   .message = "The sandbox was told to fail this call."};

StripeError *stripe_bad_parameter(const char *parameter, const char *code, const char *message)
{
    return stripe_error((StripeError){400, .code = code, .param = parameter, .message = message});
}

StripeError *stripe_missing_parameter(const char *parameter)
{
    return stripe_bad_parameter(parameter, "parameter_missing",
                                text_format("Missing required param: %s.", parameter));
}

const StripeError *stripe_find_intent(const char *id, const char *parameter, SandboxIntent **intent)
{
    if (text_is_empty(id))
        return stripe_missing_parameter(parameter);
    *intent = journal_intent(id);
    if (*intent)
        return NULL;
    StripeError *error = stripe_bad_parameter(text_or(parameter, "intent"), "resource_missing",
                                              text_format("No such payment_intent: '%s'", id));
    error->status = parameter ? 400 : 404;
    return error;
}

const StripeError *stripe_read_amount(const StripeCall *call, const char *parameter,
                                      int64_t *amount)
{
    const char *text = form_value(&call->form, parameter);
    if (!text)
        return NULL;
    if (!text_to_integer(text, amount) || *amount < 1)
        return stripe_bad_parameter(parameter, "parameter_invalid_integer",
                                    text_format("Invalid positive integer: %s", text));
    if (*amount > MAX_AMOUNT)
        return stripe_bad_parameter(parameter, "amount_too_large",
                                    "Amount must be no more than 99999999.");
    return NULL;
}

const StripeError *stripe_read_choice(const StripeCall *call, const char *parameter,
                                      const char *const *choices, const char **choice)
{
    *choice = text_or(form_value(&call->form, parameter), "");
    if (text_is_empty(*choice) || g_strv_contains(choices, *choice))
        return NULL;
    const char *list = scope_own(g_strjoinv(", ", (char **)choices), g_free);
    return stripe_bad_parameter(parameter, NULL,
                                text_format("Invalid %s: must be one of %s", parameter, list));
}

static const char *error_body(const StripeError *error)
{
    Buffer json = {0};
    begin_object(&json, NULL);
    put_stripe_error(&json, "error", error);
    end_object(&json);
    return buffer_text(&json);
}

static const Problem *refuse(Request *request, const StripeError *error)
{
    reply_header(request, "Stripe-Should-Retry", error->should_retry ? "true" : "false");
    return reply_json(request, error->status, error_body(error));
}

static const StripeError *read_form(StripeCall *call, const char *const *parameters)
{
    const Request *request = call->request;
    const char *encoded = request->raw_body.data;
    if (text_equal(request->method, "GET")) {
        const char *query = strchr(request_target(request), '?');
        encoded = query ? query + 1 : "";
    }
    if (!form_parse(text_or(encoded, ""), &call->form))
        return &malformed_form;

    const char *unknown = form_unknown_field(&call->form, parameters);
    if (unknown)
        return stripe_bad_parameter(unknown, "parameter_unknown",
                                    text_format("Received unknown parameter: %s", unknown));
    return NULL;
}

static GHashTable *running_keys;

/* False if a twin is still running. */
static bool claim_key(const char *key)
{
    if (!running_keys)
        running_keys = g_hash_table_new(g_str_hash, g_str_equal);
    return !g_hash_table_contains(running_keys, key) && g_hash_table_add(running_keys, (char *)key);
}

static const char *digest_of_call(const StripeCall *call)
{
    return digest_of(
        bytes_of(text_format("%s %s", call->request->path, form_canonical(&call->form))));
}

/* The change and the answer to its key are one write, so a crash cannot part them. */
static const SandboxAnswer *perform(StripeCall *call, StripeAction *action, const char *key)
{
    const StripeError *error = action(call);
    SandboxAnswer *answer = sandbox_answer_new();
    answer->status = error ? error->status : 200;
    answer->body = error ? error_body(error) : buffer_text(&call->answer);

    SandboxEntry *entry = sandbox_entry_new();
    entry->intent = call->changed;
    if (key && !(error && error->param)) {
        answer->key = key;
        answer->request_digest = digest_of_call(call);
        entry->answer = answer;
    }
    journal_write(entry);
    return answer;
}

static const Problem *answer_call(StripeCall *call, StripeAction *action, const char *key,
                                  Fate fate)
{
    Request *request = call->request;
    if (fate == FATE_ERROR || fate == FATE_RATE_LIMITED)
        return refuse(request, fate == FATE_ERROR ? &outage : &rate_limited);

    const SandboxAnswer *earlier = key ? journal_answer(key) : NULL;
    if (earlier && !text_equal(earlier->request_digest, digest_of_call(call)))
        return refuse(request, &key_reused);

    const SandboxAnswer *answer = earlier ? earlier : perform(call, action, key);
    if (fate == FATE_LOST_REPLY)
        return reply_nothing(request);
    if (earlier)
        reply_header(request, "Idempotent-Replayed", "true");
    if (answer->status >= 400)
        reply_header(request, "Stripe-Should-Retry", "false");
    return reply_json(request, answer->status, answer->body);
}

const Problem *stripe_serve(Request *request, StripeAction *action, const char *const *parameters)
{
    if (!request_has_key(request, config.stripe_key))
        return refuse(request, &wrong_key);

    StripeCall call = {.request = request};
    const StripeError *error = read_form(&call, parameters);
    if (error)
        return refuse(request, error);

    const char *key = request_header(request, "Idempotency-Key");
    if (text_is_empty(key) || text_equal(request->method, "GET"))
        return answer_call(&call, action, NULL, faults_await_fate(PROVIDER_PAYMENT));
    if (strlen(key) > MAX_KEY_LENGTH)
        return refuse(request, &long_key);
    if (!claim_key(key))
        return refuse(request, &key_in_use);

    Fate fate = faults_await_fate(PROVIDER_PAYMENT);
    g_hash_table_remove(running_keys, key);
    return answer_call(&call, action, key, fate);
}
