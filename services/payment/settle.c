/* The job that drives the provider to a payment's wish, and the webhook that prompts it. */
#include "common/observe/log.h"
#include "common/store/store.h"
#include "services/payment/payment.h"

#define PENDING_REFUND_PAUSE (5 * MINUTES)

static const Problem *record(Payment **payment, const Intent *intent)
{
    Sighting seen = {.order_id = (*payment)->order_id, .intent = *intent};
    const Problem *problem = store_run(record_intent, &seen);
    if (!problem)
        *payment = seen.payment;
    return problem;
}

static const Problem *read_challenge(Payment **payment)
{
    Intent intent;
    const Problem *problem = processor->read(*payment, URGENCY_BUYER, &intent);
    return problem ? problem : record(payment, &intent);
}

static const Problem *capture_hold(Payment **payment)
{
    Intent intent;
    const Problem *problem = processor->capture(*payment, &intent);
    return problem ? problem : record(payment, &intent);
}

static const Problem *void_hold(Payment **payment)
{
    Intent intent;
    const Problem *problem = processor->cancel(*payment, &intent);
    return problem ? problem : record(payment, &intent);
}

static const Problem *make_refund(Payment **payment)
{
    PaymentRefund *refund = refund_next(*payment);
    const Problem *problem = processor->refund(*payment, refund);
    if (problem)
        return problem;

    RefundResult result = {.order_id = (*payment)->order_id, .refund = refund};
    problem = store_run(record_refund, &result);
    if (problem)
        return problem;
    *payment = result.payment;

    if (refund->status == PAYMENT_REFUND_STATUS_FAILED)
        log_error("Refund %s of order %s failed: %s", refund->id, result.order_id, refund->reason);
    if (refund->status != PAYMENT_REFUND_STATUS_PENDING)
        return NULL;
    Problem *pending = problem_unavailable("The refund is still pending at the provider.");
    pending->retry_after_ms = PENDING_REFUND_PAUSE;
    return pending;
}

static const Problem *ask_for_refund_again(Payment **payment)
{
    RefundResult result = {.order_id = (*payment)->order_id};
    const Problem *problem = store_run(reopen_refund, &result);
    if (!problem)
        *payment = result.payment;
    return problem;
}

/* This parks the job, so that on-call sees the debt, and a replay asks for the refund again. */
static const Problem *check_nothing_is_owed(const Payment *payment)
{
    const PaymentRefund *owed = refund_still_owed(payment);
    if (!owed)
        return NULL;
    return problem_new(422, "refund_refused", "A cancelled order's money was not returned. %s",
                       owed->reason);
}

static bool awaits_challenge(const Payment *payment)
{
    return payment->status == PAYMENT_STATUS_REQUIRES_ACTION &&
           payment->wish == PAYMENT_WISH_UNSPECIFIED;
}

/* Each step ends with the state as it is committed, so a wish that changed meanwhile is seen. */
static const Problem *settle(const Job *job)
{
    static const Problem *(*const steps[])(Payment **) = {
        [STEP_VOID] = void_hold,
        [STEP_CAPTURE] = capture_hold,
        [STEP_REFUND] = make_refund,
    };

    Payment *payment;
    const Problem *problem = store_read(&payments, job->key, &payment, NULL);
    if (problem || !payment)
        return problem;

    if (awaits_challenge(payment))
        problem = read_challenge(&payment);
    else if (refund_still_owed(payment))
        problem = ask_for_refund_again(&payment);
    while (!problem && payment_next_step(payment) != STEP_NONE)
        problem = steps[payment_next_step(payment)](&payment);
    return problem ? problem : check_nothing_is_owed(payment);
}

const JobKind settle_payment = {.name = "settle_payment", .run = settle, .concurrency = 256};

static bool awaits_provider(const Payment *payment)
{
    return payment && (awaits_challenge(payment) || payment_next_step(payment) == STEP_REFUND);
}

static const Problem *prompt_settling(Change *change, void *order_id)
{
    if (awaits_provider(change_get(change, &payments, order_id)))
        change_schedule(change, &settle_payment, order_id, NULL, 0);
    return NULL;
}

/* Nothing in a webhook is believed but the order's id, so a stale or repeated one is harmless. */
const Problem *receive_payment_webhook(Request *request)
{
    const char *order_id = NULL;
    const Problem *problem = processor->read_webhook(request, &order_id);
    if (problem)
        return problem;

    /* Every authorisation sends one, and only a challenge's is worth a transaction. */
    Payment *payment = NULL;
    if (order_id)
        problem = store_read(&payments, order_id, &payment, NULL);
    if (!problem && awaits_provider(payment))
        problem = store_run(prompt_settling, (void *)order_id);
    return problem ? problem : reply(request, empty_new());
}
