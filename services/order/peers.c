#include "services/order/peers.h"

#include "common/http/peer.h"
#include "common/observe/log.h"
#include "common/service/service.h"
#include "services/order/refusal.h"

#define JOB_TIMEOUT (15 * SECONDS)
#define PROVIDER_RECHECK (SECONDS / 4)

static Peer stock = {.breaker = {.name = "stock"}};
static Peer payment = {.breaker = {.name = "payment"}};

/*
 * Jobs have breakers of their own. Payment takes a void even while its provider is stalled, and
 * that success must not close the breaker that shields buyers.
 */
static Peer stock_for_jobs = {.timeout_ms = JOB_TIMEOUT, .breaker = {.name = "stock-jobs"}};
static Peer payment_for_jobs = {.timeout_ms = JOB_TIMEOUT, .breaker = {.name = "payment-jobs"}};

/* Set when payment says that its own breaker, for the provider, is open. */
static Deadline provider_down_until;

const Setting peer_settings[] = {
    {"stock-url", "Where the stock service listens.", NULL, .text = &stock.url},
    {"stock-timeout", "How long a checkout waits for its reservation.", "300ms",
     .duration = &stock.timeout_ms, .min = 10, .max = 1 * MINUTES},
    {"payment-url", "Where the payment service listens.", NULL, .text = &payment.url},
    {"payment-timeout", "How long a checkout waits for its authorisation.", "10s",
     .duration = &payment.timeout_ms, .min = 10, .max = 1 * MINUTES},
    {0},
};

void peers_start(void)
{
    stock_for_jobs.url = stock.url;
    payment_for_jobs.url = payment.url;
    stock.token = stock_for_jobs.token = service_token();
    payment.token = payment_for_jobs.token = service_token();
}

int64_t peer_timeout_ms(const char *service)
{
    return text_equal(service, "stock") ? stock.timeout_ms : payment.timeout_ms;
}

/* Stock's time is nearly all queueing, so it has the longer tail. Payment's is the provider's. */
double peer_comfort_ms(const char *service)
{
    return (double)peer_timeout_ms(service) * (text_equal(service, "stock") ? 0.2 : 0.4);
}

/* A peer's trouble is nothing that the buyer can mend, and its details are not theirs to see. */
static const Problem *for_buyer(const char *step, const Problem *problem)
{
    if (problem->status == 402 || problem->status == 422)
        return problem;
    if (!problem_is_transient(problem))
        log_warning("%s answered %d %s: %s", step, problem->status, problem->code, problem->detail);
    return problem_unavailable("%s did not answer in time. Nothing was charged; try again.", step);
}

static const Problem *call_about(Peer *peer, const char *path, const char *order_id,
                                 Authorization **answer)
{
    OrderReference *reference = order_reference_new();
    reference->order_id = order_id;
    const MessageType *type = answer ? &authorization__descriptor : &empty__descriptor;
    return peer_call(peer, path, reference, type, (void *)answer);
}

const Problem *stock_reserve(const Order *order)
{
    ReserveRequest *request = reserve_request_new();
    request->order_id = order->summary->id;
    for (size_t i = 0; i < order->quote->n_lines; i++) {
        const Line *line = order->quote->lines[i]->line;
        SkuQuantity *item = sku_quantity_new();
        item->sku = line->sku;
        item->quantity = line->quantity;
        APPEND(request, items, item);
    }

    ReserveReply *answer;
    const Problem *problem =
        peer_call(&stock, "/internal/reserve", request, &reserve_reply__descriptor, &answer);
    if (problem)
        return for_buyer("Stock", problem);
    if (answer->n_short_skus == 0)
        return NULL;
    return refuse_skus("out_of_stock", "Not enough in stock", order->quote, answer->short_skus,
                       answer->n_short_skus);
}

void stock_try_release(const char *order_id)
{
    call_about(&stock, "/internal/release", order_id, NULL);
}

const Problem *payment_authorize(const Order *order, const CheckoutRequest *request,
                                 Authorization **authorization)
{
    AuthorizeRequest *call = authorize_request_new();
    call->order_id = order->summary->id;
    call->amount = order->summary->total;
    call->currency = order->summary->currency;
    call->payment_method = request->payment_method;
    call->return_url = request->return_url;

    const Problem *problem = peer_call(&payment, "/internal/authorize", call,
                                       &authorization__descriptor, (void *)authorization);
    if (problem_is(problem, "breaker_open"))
        provider_down_until = deadline_in(PROVIDER_RECHECK);
    return problem ? for_buyer("Payment", problem) : NULL;
}

bool stock_is_down(void)
{
    return breaker_is_open(&stock.breaker);
}

bool payment_is_down(void)
{
    return breaker_is_open(&payment.breaker) || deadline_left(provider_down_until) > 0;
}

const Problem *stock_release(const char *order_id)
{
    return call_about(&stock_for_jobs, "/internal/release", order_id, NULL);
}

const Problem *payment_void(const char *order_id)
{
    return call_about(&payment_for_jobs, "/internal/void", order_id, NULL);
}

const Problem *payment_read_authorization(const char *order_id, Authorization **authorization)
{
    return call_about(&payment_for_jobs, "/internal/authorization", order_id, authorization);
}
