#include <inttypes.h>

#include "tools/sandbox/journal.h"
#include "tools/sandbox/stripe/call.h"
#include "tools/sandbox/stripe/cards.h"
#include "tools/sandbox/stripe/stripe.h"
#include "tools/sandbox/web.h"

enum {
    DEFAULT_PAGE = 10,
    LARGEST_PAGE = 100,
};

static const StripeError not_captured = {
    400, .message = "This PaymentIntent does not have a captured charge to refund."};
static const StripeError already_refunded = {400, .code = "charge_already_refunded",
                                             .message = "The charge has already been refunded."};

static const StripeError *find_intent(const StripeCall *call, SandboxIntent **intent)
{
    const char *charge = form_value(&call->form, "charge");
    if (charge)
        return stripe_find_intent(related_id("pi", charge), "charge", intent);
    return stripe_find_intent(form_value(&call->form, "payment_intent"), "payment_intent", intent);
}

static const StripeError *find_refund(const SandboxIntent *intent, const char *id, size_t *index)
{
    for (*index = 0; intent && *index < intent->n_refunds; ++*index) {
        if (text_equal(refund_id(intent, *index), id))
            return NULL;
    }
    return stripe_error((StripeError){404, .code = "resource_missing", .param = "id",
                                      .message = text_format("No such refund: '%s'", id)});
}

static const StripeError *read_refund(const StripeCall *call, int64_t left, SandboxRefund *refund)
{
    Form metadata = form_inside(&call->form, "metadata");
    for (size_t i = 0; i < metadata.n_fields; i++) {
        SandboxRefund__MetadataEntry *entry =
            message_new(&sandbox_refund__metadata_entry__descriptor);
        entry->key = metadata.fields[i].name;
        entry->value = metadata.fields[i].value;
        APPEND(refund, metadata, entry);
    }

    refund->amount = left;
    const StripeError *error = stripe_read_amount(call, "amount", &refund->amount);
    if (error)
        return error;
    if (refund->amount > left)
        return stripe_bad_parameter("amount", "amount_too_large",
                                    text_format("Refund amount (%" PRId64 ") is greater than "
                                                "unrefunded amount on charge (%" PRId64 ")",
                                                refund->amount, left));
    return stripe_read_choice(call, "reason",
                              PARAMETERS("duplicate", "fraudulent", "requested_by_customer"),
                              &refund->reason);
}

static const StripeError *create(StripeCall *call)
{
    SandboxIntent *intent;
    const StripeError *error = find_intent(call, &intent);
    if (error)
        return error;
    if (intent->refunded == intent->captured)
        return intent->captured > 0 ? &already_refunded : &not_captured;

    SandboxRefund *refund = sandbox_refund_new();
    error = read_refund(call, intent->captured - intent->refunded, refund);
    if (error)
        return error;

    refund->created = time_now() / SECONDS;
    refund->failed = card_named(intent->payment_method) == CARD_REFUND_FAILS;
    if (!refund->failed) {
        intent->refunded += refund->amount;
        journal_totals()->refunded_amount += refund->amount;
    }
    APPEND(intent, refunds, refund);
    call->changed = intent;
    put_refund(&call->answer, intent, intent->n_refunds - 1);
    return NULL;
}

static const StripeError *get(StripeCall *call)
{
    const char *id = request_parameter(call->request, "id");
    const SandboxIntent *intent = journal_intent(related_id("pi", id));
    size_t index;
    const StripeError *error = find_refund(intent, id, &index);
    if (!error)
        put_refund(&call->answer, intent, index);
    return error;
}

/* Newest first, starting before `end`. */
static void put_page(Buffer *json, const SandboxIntent *intent, size_t end, int64_t limit)
{
    begin_object(json, NULL);
    put_text(json, "object", "list");
    put_text(json, "url", "/v1/refunds");
    begin_array(json, "data");
    for (; end > 0 && limit > 0; limit--)
        put_refund(json, intent, --end);
    end_array(json);
    put_flag(json, "has_more", end > 0);
    end_object(json);
}

static const StripeError *list(StripeCall *call)
{
    SandboxIntent *intent;
    const StripeError *error = find_intent(call, &intent);
    if (error)
        return error;

    int64_t limit = DEFAULT_PAGE;
    if (stripe_read_amount(call, "limit", &limit) || limit > LARGEST_PAGE)
        return stripe_bad_parameter("limit", "parameter_invalid_integer",
                                    "Invalid limit: must be between 1 and 100");

    size_t end = intent->n_refunds;
    const char *cursor = form_value(&call->form, "starting_after");
    error = cursor ? find_refund(intent, cursor, &end) : NULL;
    if (!error)
        put_page(&call->answer, intent, end, limit);
    return error;
}

const Problem *create_refund(Request *request)
{
    return stripe_serve(
        request, create,
        PARAMETERS("amount", "charge", "expand", "metadata", "payment_intent", "reason"));
}

const Problem *get_refund(Request *request)
{
    return stripe_serve(request, get, PARAMETERS("expand"));
}

const Problem *list_refunds(Request *request)
{
    return stripe_serve(
        request, list, PARAMETERS("charge", "expand", "limit", "payment_intent", "starting_after"));
}
