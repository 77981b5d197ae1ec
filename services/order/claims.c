#include "services/order/claims.h"

#include "common/base/secret.h"
#include "common/store/store.h"
#include "services/order/buyer.h"

/* Longer than a second tab stays open, yet the same goods can be bought again another day. */
#define SAME_LINES_WINDOW (12 * HOURS)

const Aggregate claims = {"claims", &order_claim__descriptor, NULL};
const Aggregate coupon_uses = {"coupon_uses", &coupon_uses__descriptor, COLUMNS("uses")};

/* A digest keeps the index small, and e-mail addresses out of it. No part has a line break. */
static const char *row_key(const char *kind, const char *owner, const char *name)
{
    return digest_of(bytes_of(text_format("%s\n%s\n%s", kind, owner, name)));
}

static const char *fingerprint_of(const CheckoutRequest *request)
{
    CheckoutRequest folded = *request;
    folded.email = text_fold(request->email);
    folded.coupon = text_fold(request->coupon);
    return digest_of(message_pack(&folded));
}

static const char *cart_contents(const CheckoutRequest *request)
{
    if (request->has_cart_version)
        return text_format("version %lld", (long long)request->cart_version);

    QuoteRequest *contents = quote_request_new();
    contents->lines = request->lines;
    contents->n_lines = request->n_lines;
    return digest_of(message_pack(contents));
}

Claims claims_for(const CheckoutRequest *request, const char *customer_id,
                  const char *idempotency_key)
{
    const char *buyer = buyer_name(customer_id, request->email);
    bool has_cart = !text_is_empty(request->cart_id);
    return (Claims){
        .key = row_key("key", buyer, idempotency_key),
        .fingerprint = fingerprint_of(request),
        .cart = has_cart ? row_key("cart", request->cart_id, cart_contents(request)) : "",
        .cart_lasts_ms = request->has_cart_version ? 0 : SAME_LINES_WINDOW,
        .coupon = text_fold(request->coupon),
        .buyer = buyer,
    };
}

static const char *total_uses_key(const char *code)
{
    return text_format("total:%s", code);
}

static CouponUses *total_uses(Change *change, const char *code)
{
    return change_open(change, &coupon_uses, total_uses_key(code));
}

static CouponUses *buyer_uses(Change *change, const char *code, const char *buyer)
{
    return change_open(change, &coupon_uses, row_key("coupon", buyer, code));
}

const OrderClaim *claims_lock(Change *change, const Claims *wanted)
{
    if (!text_is_empty(wanted->cart))
        change_get(change, &claims, wanted->cart);
    if (!text_is_empty(wanted->coupon)) {
        total_uses(change, wanted->coupon);
        buyer_uses(change, wanted->coupon, wanted->buyer);
    }
    return change_get(change, &claims, wanted->key);
}

void claim_key(Change *change, const Claims *wanted, Order *order)
{
    OrderClaim *claim = change_open(change, &claims, wanted->key);
    claim->order_id = order->summary->id;
    claim->fingerprint = wanted->fingerprint;
    order->key_claim = wanted->key;
}

const Problem *claim_cart(Change *change, const Claims *wanted, Order *order)
{
    if (text_is_empty(wanted->cart))
        return NULL;

    OrderClaim *claim = change_open(change, &claims, wanted->cart);
    bool has_lapsed = claim->lapses_at && claim->lapses_at <= change_now(change);
    if (!text_is_empty(claim->order_id) && !has_lapsed)
        return problem_new(409, "cart_already_ordered", "This cart has already been ordered.");

    claim->order_id = order->summary->id;
    claim->lapses_at = wanted->cart_lasts_ms ? change_now(change) + wanted->cart_lasts_ms : 0;
    order->cart_claim = wanted->cart;
    return NULL;
}

/* Uses are counted without a limit too, so that one added later knows of them. */
const Problem *claim_coupon(Change *change, const Claims *wanted, const Coupon *coupon)
{
    if (!coupon)
        return NULL;

    CouponUses *total = total_uses(change, wanted->coupon);
    CouponUses *own = buyer_uses(change, wanted->coupon, wanted->buyer);
    if (coupon->max_uses && total->uses >= coupon->max_uses)
        return problem_new(409, "coupon_unavailable", "This coupon has been used up.");
    if (coupon->max_uses_per_customer && own->uses >= coupon->max_uses_per_customer)
        return problem_new(409, "coupon_unavailable", "You have already used this coupon.");

    total->uses++;
    own->uses++;
    return NULL;
}

/* A claim that lapsed may be another order's by now. */
static void free_claim(Change *change, const char *key, const Order *order)
{
    if (text_is_empty(key))
        return;
    const OrderClaim *claim = change_get(change, &claims, key);
    if (claim && text_equal(claim->order_id, order->summary->id))
        change_delete(change, &claims, key);
}

static void free_use(CouponUses *counter)
{
    if (counter->uses > 0)
        counter->uses--;
}

void claims_free(Change *change, Order *order)
{
    free_claim(change, order->key_claim, order);
    free_claim(change, order->cart_claim, order);
    order->key_claim = "";
    order->cart_claim = "";

    const char *code = order->quote->coupon;
    if (!text_is_empty(code)) {
        const char *buyer = buyer_name(order->summary->customer_id, order->summary->email);
        free_use(total_uses(change, code));
        free_use(buyer_uses(change, code, buyer));
    }
}

const Problem *get_coupon_uses(Request *request)
{
    const char *code = text_fold(request_parameter(request, "code"));
    CouponUses *total;
    const Problem *problem = store_read(&coupon_uses, total_uses_key(code), &total, NULL);
    return problem ? problem : reply(request, total ? total : coupon_uses_new());
}
