/*
 * Unlike a capture, a refund can be made twice, and Stripe forgets a key after a day. So each
 * carries our id, and is looked for before it is made.
 */
#include <inttypes.h>

#include "services/payment/stripe.h"

static const Problem *find_refund(const Payment *payment, const char *id, StripeRefundJson **found)
{
    const char *path =
        text_format("/v1/refunds?payment_intent=%s&limit=100", text_for_url(payment->intent_id));
    StripeCall call = {STRIPE_LIST_REFUNDS, path, .urgency = URGENCY_BACKGROUND};
    *found = NULL;
    for (;;) {
        StripeRefundListJson *list;
        const Problem *problem = stripe_call(&call, &stripe_refund_list_json__descriptor, &list);
        if (problem)
            return problem;

        for (size_t i = 0; i < list->n_data; i++)
            if (list->data[i]->metadata && text_equal(list->data[i]->metadata->refund_id, id))
                *found = list->data[i];
        if (*found || !list->has_more || list->n_data == 0)
            return NULL;
        call.path = text_format("%s&starting_after=%s", path,
                                text_for_url(list->data[list->n_data - 1]->id));
    }
}

static const Problem *fail(PaymentRefund *refund, const char *cause)
{
    refund->status = PAYMENT_REFUND_STATUS_FAILED;
    refund->reason = text_format("The provider refused it: %s.", cause);
    return NULL;
}

static const Problem *adopt(PaymentRefund *refund, const StripeRefundJson *json)
{
    refund->provider_id = json->id;
    if (text_equal(json->status, "failed") || text_equal(json->status, "canceled"))
        return fail(refund, text_or(json->failure_reason, json->status));
    if (text_equal(json->status, "succeeded"))
        refund->status = PAYMENT_REFUND_STATUS_SUCCEEDED;
    return NULL;
}

/* A retry must neither find the refund that failed, nor be given its key's old answer. */
static const char *name_of(const PaymentRefund *refund)
{
    return refund->retries ? text_format("%s-%" PRId64, refund->id, refund->retries) : refund->id;
}

const Problem *stripe_refund(const Payment *payment, PaymentRefund *refund)
{
    const char *name = name_of(refund);
    const char *action = text_format("refund:%s", text_for_url(name));
    StripeCall call = {
        .endpoint = STRIPE_REFUND,
        .path = "/v1/refunds",
        .urgency = URGENCY_BACKGROUND,
        .form = text_format("payment_intent=%s&amount=%" PRId64
                            "&metadata[order_id]=%s&metadata[refund_id]=%s",
                            text_for_url(payment->intent_id), refund->amount,
                            text_for_url(payment->order_id), text_for_url(name)),
    };
    for (int number = 0;; number++) {
        StripeRefundJson *json;
        const Problem *problem = find_refund(payment, name, &json);
        if (problem)
            return problem;
        if (json)
            return adopt(refund, json);

        call.key = stripe_key(payment->order_id, action, number);
        problem = stripe_call(&call, &stripe_refund_json__descriptor, &json);
        if (!problem)
            return adopt(refund, json);
        if (provider_refused(problem))
            return fail(refund, text_or(call.error->code, call.error->type));
        if (!call.key_is_spent)
            return problem;
    }
}
