#include "services/order/checkout.h"

#include <glib.h>

#include "common/base/secret.h"
#include "common/observe/metrics.h"
#include "common/service/order_token.h"
#include "common/store/store.h"
#include "services/order/admission.h"
#include "services/order/declines.h"
#include "services/order/number.h"
#include "services/order/outcome.h"
#include "services/order/peers.h"
#include "services/order/view.h"

/* What a checkout's commits may take, beyond its calls to stock and payment. */
#define COMMIT_ALLOWANCE (5 * SECONDS)

static int64_t challenge_timeout_ms;

const Setting checkout_settings[] = {
    {"challenge-timeout", "How long a buyer has for a 3-D Secure challenge.", "15m",
     .duration = &challenge_timeout_ms, .min = 1 * SECONDS, .max = 1 * DAYS},
    {0},
};

static Metric checkouts = {
    .name = "pazar_checkouts_total",
    .help = "Checkouts, by the order's status, the refusal's code, or `replayed`.",
    .labels = {"outcome"},
};

static Metric gate_gauge = {
    .name = "pazar_checkout_places",
    .help = "How many checkouts may run at once. It shrinks as their calls near their timeouts.",
};

Gate checkout_gate;

void checkout_start(void)
{
    checkout_gate.patience_ms = peer_timeout_ms("stock");
}

/* An open breaker fails a call at once, which must not pass for a quick answer. */
static void report_to_gate(const Outcome *outcome, const Problem *problem)
{
    double strain = problem_is_transient(problem) ? GATE_MOST_STRAIN : 0;
    for (size_t i = 0; i < outcome->n_steps; i++) {
        const CheckoutStep *step = outcome->steps[i];
        strain = MAX(strain, (double)step->milliseconds / peer_comfort_ms(step->service));
    }
    gate_report(&checkout_gate, strain);
    metric_set(&gate_gauge, NO_LABELS, (double)gate_width(&checkout_gate));
}

static bool may_have_made_order(const Admission *admission, const Problem *problem)
{
    return problem ? problem_is(problem, "outcome_unknown") : !admission->is_replay;
}

static const Problem *admit(const Request *request, Admission *admission)
{
    const Problem *problem = admission_check(admission->request);
    if (problem)
        return problem;

    problem = buyer_identify(request, &admission->buyer);
    if (problem)
        return problem;

    int64_t number;
    problem = number_take(&number);
    if (problem)
        return problem;

    admission->claims = claims_for(admission->request, admission->buyer.customer_id,
                                   request_header(request, "Idempotency-Key"));
    admission->number = text_format("%lld", (long long)number);
    admission->patience_ms =
        peer_timeout_ms("stock") + peer_timeout_ms("payment") + COMMIT_ALLOWANCE;
    admission->stock_is_down = stock_is_down();
    admission->cards_are_down = payment_is_down();
    admission->network = request_network(request);
    admission->is_suspect = declines_suspect(admission->claims.buyer, admission->network);

    problem = store_run(admit_checkout, admission);
    if (!may_have_made_order(admission, problem))
        number_give_back(number);
    return problem;
}

static const Problem *authorize(const Admission *admission, Outcome *outcome)
{
    Authorization *authorization;
    const Problem *problem =
        payment_authorize(admission->order, admission->request, &authorization);
    if (problem)
        return problem;

    if (authorization->result == AUTHORIZATION_RESULT_AUTHORIZED)
        return NULL;
    if (authorization->result != AUTHORIZATION_RESULT_REQUIRES_ACTION ||
        !authorization->next_action)
        return problem_declined(authorization->reason);

    outcome->next_action = authorization->next_action;
    outcome->challenge_timeout_ms = challenge_timeout_ms;
    return NULL;
}

/* The request may have spent its time, but what it began still has to be recorded. */
static const Problem *commit(Outcome *outcome)
{
    scope_current()->deadline = deadline_in(COMMIT_ALLOWANCE);
    return store_run(record_outcome, outcome);
}

static void note_step(Outcome *outcome, const char *service, Time started_at, const char *result)
{
    CheckoutStep *step = checkout_step_new();
    step->service = service;
    step->started_at = started_at;
    step->milliseconds = time_now() - started_at;
    step->outcome = result;
    APPEND(outcome, steps, step);
}

/* Runs the steps that the buyer waits for. The caller undoes any failure. */
static const Problem *secure(const Admission *admission, Outcome *outcome)
{
    Time began = time_now();
    const Problem *problem = stock_reserve(admission->order);
    note_step(outcome, "stock", began, problem ? problem->code : "reserved");
    outcome->holds = problem_is(problem, "out_of_stock") ? HOLDS_NOTHING : HOLDS_STOCK;
    if (problem)
        return problem;

    if (admission->order->summary->payment_kind == PAYMENT_KIND_CARD) {
        outcome->holds = HOLDS_STOCK_AND_MONEY;
        began = time_now();
        problem = authorize(admission, outcome);
        const char *success = outcome->next_action ? "requires_action" : "authorized";
        note_step(outcome, "payment", began, problem ? problem->code : success);
        if (problem)
            return problem;
    }
    return commit(outcome);
}

/*
 * Fails the order if it is still pending. That reads it again under its lock, so a commit whose
 * answer was lost is found here, and stands. If this cannot commit either, the sweeper will.
 */
static const Problem *undo(Outcome *outcome, const Problem *failure)
{
    outcome->failure = failure;
    const Problem *problem = commit(outcome);
    if (problem)
        return problem;
    if (outcome->order && !outcome->order->failure)
        return NULL;

    /* A job repeats this. Trying now lets the buyer's own retry find the last unit. */
    if (outcome->holds != HOLDS_NOTHING)
        stock_try_release(outcome->order_id);
    return failure;
}

/* For an order that somebody else failed while this request was succeeding. */
static const Problem *overtaken_by(const OrderFailure *failure)
{
    if (text_equal(failure->code, "payment_declined"))
        return problem_declined(failure->detail);
    return problem_unavailable("%s", failure->detail);
}

static const Problem *run_checkout(const Request *request, Admission *admission)
{
    Outcome outcome = {.order_id = admission->id, .only_if_pending = true};
    const Problem *problem = admit(request, admission);
    if (!may_have_made_order(admission, problem))
        return problem;

    if (!problem) {
        problem = secure(admission, &outcome);
        report_to_gate(&outcome, problem);
    }
    if (problem)
        problem = undo(&outcome, problem);
    if (outcome.has_used_up_tries)
        declines_notice(admission->claims.buyer, admission->network);
    if (problem)
        return problem;

    if (!outcome.order)
        return problem_unavailable("The order could not be stored. Try again.");
    admission->order = outcome.order;
    return outcome.order->failure ? overtaken_by(outcome.order->failure) : NULL;
}

const Problem *check_out(Request *request)
{
    Admission admission = {.request = request->input, .id = id_new()};
    const Problem *problem = run_checkout(request, &admission);
    if (problem) {
        metric_count(&checkouts, LABELS(problem->code), 1);
        return problem;
    }

    OrderView *view = view_for_buyer(admission.order);
    view->token = order_token(view->id);
    const char *status = enum_name(&order_status__descriptor, (int)view->status);
    metric_count(&checkouts, LABELS(admission.is_replay ? "replayed" : status), 1);
    reply_header(request, "Location", text_format("/v1/orders/%s", view->id));
    return reply(request, view);
}
