#include "services/order/admission.h"

#include <string.h>

#include "common/price/stored_rules.h"
#include "services/order/declines.h"
#include "services/order/pause.h"
#include "services/order/refusal.h"

static bool is_language(const char *text)
{
    return strlen(text) == 2 && strspn(text, "abcdefghijklmnopqrstuvwxyz") == 2;
}

const Problem *admission_check(const CheckoutRequest *request)
{
    if (request->expected_total > 0 && text_is_empty(request->payment_method))
        return problem_in_field("/payment_method", "Required unless the total is zero.");
    if (request->has_cart_version && text_is_empty(request->cart_id))
        return problem_in_field("/cart_id", "Required when cart_version is given.");
    if (!text_is_empty(request->language) && !is_language(request->language))
        return problem_in_field("/language", "Must be two small letters, such as en or tr.");
    return NULL;
}

static const Problem *replay(Change *change, Admission *admission, const OrderClaim *earlier)
{
    if (!text_equal(earlier->fingerprint, admission->claims.fingerprint))
        return refuse_reused_key();

    const Order *order = change_peek(change, &orders, earlier->order_id);
    if (!order || order->status == ORDER_STATUS_PENDING) {
        Problem *problem = problem_new(409, "request_in_progress",
                                       "A request with this key is still running. Ask again.");
        problem->retry_after_ms = 1 * SECONDS;
        return problem;
    }
    admission->order = order;
    admission->is_replay = true;
    return NULL;
}

static const Problem *price(Change *change, const Admission *admission, Priced *priced)
{
    const CheckoutRequest *request = admission->request;
    QuoteRequest *wanted = quote_request_new();
    wanted->lines = request->lines;
    wanted->n_lines = request->n_lines;
    wanted->coupon = request->coupon;
    wanted->shipping_method = request->shipping_method;
    wanted->country = request->shipping_address->country;

    PriceContext context = {
        .lookup = lookup_stored_rule,
        .source = change,
        .now = change_now(change),
        .price_list = text_or(admission->buyer.price_list, NULL),
    };
    return price_quote(&context, wanted, priced);
}

static PaymentKind payment_kind_of(const CheckoutRequest *request)
{
    if (request->expected_total == 0)
        return PAYMENT_KIND_NONE;
    return text_equal(request->payment_method, "invoice") ? PAYMENT_KIND_INVOICE
                                                          : PAYMENT_KIND_CARD;
}

static Order *draft_order(const Admission *admission, Quote *quote, Time now)
{
    const CheckoutRequest *request = admission->request;
    OrderSummary *summary = order_summary_new();
    summary->id = admission->id;
    summary->number = admission->number;
    summary->email = request->email;
    summary->customer_id = text_or(admission->buyer.customer_id, "");
    summary->language = request->language;
    summary->currency = quote->currency;
    summary->total = quote->total;
    summary->payment_kind = payment_kind_of(request);

    Order *order = order_new();
    order->summary = summary;
    order->quote = quote;
    order->shipping_address = request->shipping_address;
    order->billing = request->billing;
    order->cart_id = request->cart_id;
    order->network = text_or(admission->network, "");
    order->created_at = now;
    order->expires_at = now + admission->patience_ms;
    order_update_status(order);
    return order;
}

static const Problem *check_total(const CheckoutRequest *request, Quote *quote)
{
    if (quote->total == request->expected_total)
        return NULL;

    Problem *problem =
        problem_new(409, "price_changed", "The total is %lld, not the %lld that was confirmed.",
                    (long long)quote->total, (long long)request->expected_total);
    PriceChangedDetails *details = price_changed_details_new();
    details->quote = quote;
    problem->extension = details;
    return problem;
}

static const Problem *check_payment(Change *change, const Admission *admission, PaymentKind kind)
{
    if (kind == PAYMENT_KIND_INVOICE && !admission->buyer.may_pay_by_invoice)
        return problem_in_field("/payment_method", "Only approved accounts may pay by invoice.");
    if (kind == PAYMENT_KIND_CARD && admission->cards_are_down)
        return problem_unavailable("Card payments are not answering. Try again shortly.");
    if (kind == PAYMENT_KIND_CARD && admission->is_suspect)
        return declines_check(change, admission->claims.buyer, admission->network);
    return NULL;
}

/* In the order that helps a buyer most: a new price is no use to one whose coupon is spent. */
static const Problem *check_and_claim(Change *change, const Admission *admission,
                                      const Coupon *coupon, Order *order)
{
    const Problem *problem = claim_cart(change, &admission->claims, order);
    if (problem)
        return problem;

    problem = claim_coupon(change, &admission->claims, coupon);
    if (problem)
        return problem;

    problem = check_total(admission->request, order->quote);
    if (problem)
        return problem;

    if (admission->stock_is_down)
        return problem_unavailable("Stock is not answering. Try again shortly.");

    claim_key(change, &admission->claims, order);
    return check_payment(change, admission, order->summary->payment_kind);
}

const Problem *admit_checkout(Change *change, void *input)
{
    Admission *admission = input;
    admission->order = NULL;
    admission->is_replay = false;

    const OrderClaim *earlier = claims_lock(change, &admission->claims);
    if (earlier)
        return replay(change, admission, earlier);

    const Pauses *paused = pauses_read(change);
    const Problem *problem = pauses_check_checkout(paused);
    if (problem)
        return problem;

    /* Named before pricing can refuse, so that one round trip loads every row. */
    change_get(change, &orders, admission->id);
    Priced priced;
    problem = price(change, admission, &priced);
    if (problem)
        return problem;

    problem = pauses_check_skus(paused, priced.quote);
    if (problem)
        return problem;

    Order *order = draft_order(admission, priced.quote, change_now(change));
    problem = check_and_claim(change, admission, priced.coupon, order);
    if (problem)
        return problem;

    change_put(change, &orders, admission->id, order);
    admission->order = order;
    return NULL;
}
