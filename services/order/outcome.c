#include "services/order/outcome.h"

#include "proto/payment_events.pb-c.h"
#include "services/order/buyer.h"
#include "services/order/claims.h"
#include "services/order/declines.h"
#include "services/order/recovery.h"

static void close_checkout(Order *order)
{
    order->expires_at = 0;
    order->next_action = NULL;
    order->network = "";
    order_update_status(order);
}

static void place(Change *change, Order *order)
{
    OrderPlaced *placed = order_placed_new();
    placed->order = order->summary;
    placed->order->placed_at = change_now(change);
    placed->quote = order->quote;
    placed->shipping_address = order->shipping_address;
    placed->billing = order->billing;
    placed->cart_id = order->cart_id;
    order_publish(change, order, placed);

    /* The key now answers with this order for ever, even after a cancel. */
    order->key_claim = "";
    order->cart_id = "";
    close_checkout(order);
}

static void await_challenge(Change *change, Order *order, const Outcome *outcome)
{
    order->next_action = outcome->next_action;
    order->expires_at = change_now(change) + outcome->challenge_timeout_ms;
    order_update_status(order);
    change_schedule(change, &expire_challenge_job, order->summary->id, NULL,
                    outcome->challenge_timeout_ms);
}

/* A challenge that is left unanswered has tried a card too. */
static bool count_if_declined(Change *change, const Order *order, const Problem *failure)
{
    const char *buyer = buyer_name(order->summary->customer_id, order->summary->email);
    return (problem_is(failure, "payment_declined") || order->next_action) &&
           declines_count(change, buyer, order->network);
}

bool fail_checkout(Change *change, Order *order, const Problem *failure, Holds holds)
{
    const OrderSummary *summary = order->summary;
    bool has_used_up_tries = count_if_declined(change, order, failure);
    order->failed_at = change_now(change);
    order->failure = order_failure_new();
    order->failure->code = failure->code;
    order->failure->detail = failure->detail;
    close_checkout(order);
    claims_free(change, order);

    const char *id = summary->id;
    if (holds != HOLDS_NOTHING)
        change_schedule(change, &release_stock_job, id, NULL, 0);
    if (holds == HOLDS_STOCK_AND_MONEY && summary->payment_kind == PAYMENT_KIND_CARD)
        change_schedule(change, &void_payment_job, id, NULL, 0);

    OrderFailed *failed = order_failed_new();
    failed->order_id = id;
    failed->reason = failure->code;
    failed->number = summary->number;
    order_publish(change, order, failed);
    return has_used_up_tries;
}

const Problem *record_outcome(Change *change, void *input)
{
    Outcome *outcome = input;
    Order *order = change_get(change, &orders, outcome->order_id);
    outcome->order = order;
    outcome->has_used_up_tries = false;
    if (!order)
        return NULL;
    if (outcome->n_steps) {
        order->steps = outcome->steps;
        order->n_steps = outcome->n_steps;
    }
    if (!order_is_open(order))
        return NULL;
    if (outcome->only_if_pending && order->status != ORDER_STATUS_PENDING)
        return NULL;

    if (outcome->failure)
        outcome->has_used_up_tries = fail_checkout(change, order, outcome->failure, outcome->holds);
    else if (outcome->next_action)
        await_challenge(change, order, outcome);
    else
        place(change, order);
    return NULL;
}

const Problem *problem_declined(const char *reason)
{
    return problem_new(402, "payment_declined", "%s", text_or(reason, "The card was declined."));
}

/*
 * This may overtake the request's own commit and find the order `pending`. Placing it is right
 * then too, because payment is asked only once the stock is reserved.
 */
const Problem *on_payment_authorized(Change *change, const Event *event)
{
    const PaymentAuthorized *authorized = event->message;
    return record_outcome(change, &(Outcome){.order_id = authorized->order_id});
}

const Problem *on_payment_declined(Change *change, const Event *event)
{
    const PaymentDeclined *declined = event->message;
    Outcome outcome = {
        .order_id = declined->order_id,
        .failure = problem_declined(declined->reason),
        .holds = HOLDS_STOCK_AND_MONEY,
    };
    return record_outcome(change, &outcome);
}
