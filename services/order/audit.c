#include "services/order/audit.h"

#include <glib.h>
#include <string.h>

#include "services/order/claims.h"
#include "services/order/refund.h"

static bool awaits_refund(const Order *order)
{
    for (size_t i = 0; i < order->n_refunds; i++)
        if (order->refunds[i]->status == ORDER_REFUND_STATUS_PENDING)
            return true;
    return false;
}

static AuditGoods *goods_of(const Quote *quote)
{
    AuditGoods *goods = audit_goods_new();
    for (size_t i = 0; i < quote->n_lines; i++)
        audit_add_goods(goods, quote->lines[i]->line->sku, quote->lines[i]->line->quantity);
    return goods;
}

static void testify(AuditFacts *facts, const void *state)
{
    const Order *order = state;
    AuditOrder *told = facts->order = audit_order_new();
    told->status = order->status;
    told->number = order->summary->number;
    told->was_placed = order_was_placed(order);
    told->expires_at = order->expires_at;
    told->payment_kind = order->summary->payment_kind;
    told->total = order->summary->total;
    told->refunded = refunded_amount(order);
    told->awaits_refund = awaits_refund(order);
    told->captured = order->captured;
    told->has_label = order->shipment != NULL;
    told->dispatched = order->dispatched;
    told->has_account = !text_is_empty(order->summary->customer_id);
    told->goods = goods_of(order->quote);
}

const Problem *audit_orders(Request *request)
{
    return audit_reply_facts(request, &orders, testify);
}

static void record_uses(Tally *tally, const char *key, const void *state)
{
    const CouponUses *total = state;
    const char *code = strchr(key, ':') + 1;
    tally_counter(tally, code)->recorded = total->uses;
}

static void count_use(Tally *tally, const char *, const void *state)
{
    const Order *order = state;
    if (!text_is_empty(order->quote->coupon))
        tally_counter(tally, order->quote->coupon)->counted++;
}

const Problem *audit_coupons(Request *request)
{
    Census totals = {&coupon_uses, "key LIKE 'total:%'", record_uses};
    Census live_orders = {&orders, "status NOT IN ('failed', 'cancelled')", count_use};
    return audit_reply_recount(request, totals, live_orders);
}
