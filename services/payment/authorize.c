/*
 * The hold that a checkout waits for. The intent is made, its id is committed, and only then is
 * it confirmed. So whenever a process dies or a reply is lost, the void knows what to cancel.
 */
#include "common/store/store.h"
#include "services/payment/payment.h"

static const Intent abandoned = {
    .status = PAYMENT_STATUS_DECLINED,
    .reason = "The checkout has ended.",
};

static const Problem *reply_with(Request *request, const Intent *intent)
{
    Authorization *answer = authorization_new();
    switch (intent->status) {
    case PAYMENT_STATUS_PENDING:
        return problem_unavailable("The payment is not confirmed yet.");
    case PAYMENT_STATUS_AUTHORIZED:
    case PAYMENT_STATUS_CAPTURED:
        answer->result = AUTHORIZATION_RESULT_AUTHORIZED;
        break;
    case PAYMENT_STATUS_REQUIRES_ACTION:
        answer->result = AUTHORIZATION_RESULT_REQUIRES_ACTION;
        answer->next_action = intent->next_action;
        break;
    default:
        answer->result = AUTHORIZATION_RESULT_DECLINED;
        answer->reason = text_or(intent->reason, "The payment was declined.");
    }
    return reply(request, answer);
}

static const Problem *record_and_reply(Request *request, Sighting *seen)
{
    const Problem *problem = store_run(record_intent, seen);
    if (problem)
        return problem;
    bool is_abandoned = seen->payment->wish == PAYMENT_WISH_ABANDON;
    return reply_with(request, is_abandoned ? &abandoned : &seen->intent);
}

static const Problem *read_and_reply(Request *request, const Payment *payment)
{
    if (payment->wish == PAYMENT_WISH_ABANDON || text_is_empty(payment->intent_id))
        return reply_with(request, &abandoned);

    Sighting seen = {.order_id = payment->order_id};
    const Problem *problem = processor->read(payment, URGENCY_BUYER, &seen.intent);
    return problem ? problem : record_and_reply(request, &seen);
}

const Problem *remember_intent(Change *change, void *new_intent)
{
    NewIntent *made = new_intent;
    Payment *payment = made->payment = payment_open(change, made->request->order_id);
    if (!text_is_empty(payment->intent_id))
        return NULL;

    payment->intent_id = made->intent_id;
    payment->kind = PAYMENT_KIND_CARD;
    payment->amount = made->request->amount;
    payment->currency = made->request->currency;
    /* The void may have come first. */
    payment_pursue(change, payment);
    return NULL;
}

static const Problem *confirm_and_reply(Request *request, const Payment *payment,
                                        const char *return_url)
{
    Sighting seen = {.order_id = payment->order_id};
    const Problem *problem = processor->confirm(payment, return_url, &seen.intent);
    if (problem)
        return problem;

    /* This saves the buyer a commit. OrderPlaced or the void follows, and neither needs it. */
    if (seen.intent.status == PAYMENT_STATUS_AUTHORIZED)
        return reply_with(request, &seen.intent);
    return record_and_reply(request, &seen);
}

const Problem *authorize_payment(Request *request)
{
    const AuthorizeRequest *wanted = request->input;
    Intent intent;
    const Problem *problem = processor->create(wanted, &intent);
    if (problem)
        return problem;
    if (intent.status == PAYMENT_STATUS_DECLINED)
        return reply_with(request, &intent);

    NewIntent made = {.request = wanted, .intent_id = intent.id};
    problem = store_run(remember_intent, &made);
    if (problem)
        return problem;

    const Payment *payment = made.payment;
    if (payment->wish != PAYMENT_WISH_UNSPECIFIED || payment->status != PAYMENT_STATUS_PENDING)
        return read_and_reply(request, payment);
    return confirm_and_reply(request, payment, wanted->return_url);
}

const Problem *read_authorization(Request *request)
{
    const OrderReference *order = request->input;
    Payment *payment;
    const Problem *problem = store_read(&payments, order->order_id, &payment, NULL);
    if (problem)
        return problem;
    return payment ? read_and_reply(request, payment) : problem_not_found("payment");
}
