/* Each event adds a fact to the sale, so events may come in any order and any number of times. */
#include <glib.h>

#include "common/price/money.h"
#include "services/report/report.h"

const Aggregate sales = {
    .table = "sales",
    .type = &sale__descriptor,
    .columns = COLUMNS("status", "refunded", "heard_at", "placed_at", "number", "email",
                       "folded_email", "name", "customer_id", "currency", "total"),
};

static Sale *sale_open(Change *change, const Event *event, const char *order_id)
{
    Sale *sale = change_open(change, &sales, order_id);
    if (!sale->heard_at)
        sale->heard_at = MAX(change_now(change), event->occurred_at);
    return sale;
}

/* The statuses are numbered in the order in which an order can reach them. */
static void advance(Sale *sale, SaleStatus status)
{
    sale->status = MAX(sale->status, status);
}

static bool is_amount(int64_t amount)
{
    return amount >= 0 && amount <= 4 * MAX_AMOUNT;
}

static const Problem *check_placed(const OrderPlaced *placed)
{
    bool is_sound = placed->order->placed_at > 0 && calendar_day_of(placed->order->placed_at) &&
                    is_amount(placed->order->total);
    for (size_t i = 0; i < placed->quote->n_lines && is_sound; i++)
        is_sound = placed->quote->lines[i]->line && is_amount(placed->quote->lines[i]->total);
    return is_sound ? NULL
                    : problem_new(422, "malformed_event", "The order's time or amounts are wrong.");
}

static void describe(Sale *sale, const OrderPlaced *placed)
{
    const OrderSummary *order = placed->order;
    sale->placed_at = order->placed_at;
    sale->day = calendar_day_of(order->placed_at);
    sale->number = order->number;
    sale->email = order->email;
    sale->folded_email = text_fold(order->email);
    sale->name = placed->shipping_address->name;
    sale->customer_id = order->customer_id;
    sale->currency = order->currency;
    sale->total = order->total;
}

static void add_line(Change *change, Sale *sale, const QuoteLine *quoted)
{
    SaleLine *line = sale_line_new();
    line->sku = quoted->line->sku;
    line->quantity = quoted->line->quantity;
    line->total = quoted->total;
    APPEND(sale, lines, line);
    totals_name_product(change, sale, line->sku, quoted->title);
}

const Problem *on_order_placed(Change *change, const Event *event)
{
    const OrderPlaced *placed = event->message;
    const Problem *problem = check_placed(placed);
    if (problem)
        return problem;
    Sale *sale = sale_open(change, event, placed->order->id);
    if (sale->placed_at)
        return NULL;

    advance(sale, SALE_STATUS_PLACED);
    describe(sale, placed);
    for (size_t i = 0; i < placed->quote->n_lines; i++)
        add_line(change, sale, placed->quote->lines[i]);
    totals_add(change, sale);
    return NULL;
}

const Problem *on_payment_captured(Change *change, const Event *event)
{
    const PaymentCaptured *captured = event->message;
    advance(sale_open(change, event, captured->order_id), SALE_STATUS_PAID);
    return NULL;
}

const Problem *on_order_shipped(Change *change, const Event *event)
{
    const OrderShipped *shipped = event->message;
    advance(sale_open(change, event, shipped->order->id), SALE_STATUS_SHIPPED);
    return NULL;
}

const Problem *on_order_delivered(Change *change, const Event *event)
{
    const OrderDelivered *delivered = event->message;
    advance(sale_open(change, event, delivered->order->id), SALE_STATUS_DELIVERED);
    return NULL;
}

const Problem *on_order_cancelled(Change *change, const Event *event)
{
    const OrderCancelled *cancelled = event->message;
    Sale *sale = sale_open(change, event, cancelled->order->id);
    totals_remove(change, sale);
    advance(sale, SALE_STATUS_CANCELLED);
    totals_add(change, sale);
    return NULL;
}

static bool has_refund(const Sale *sale, const char *id)
{
    for (size_t i = 0; i < sale->n_refunds; i++)
        if (text_equal(sale->refunds[i]->id, id))
            return true;
    return false;
}

/* NULL if an amount makes no sense. */
static SaleRefund *refund_of(const OrderRefunded *refunded)
{
    SaleRefund *refund = sale_refund_new();
    refund->id = refunded->refund_id;
    for (size_t i = 0; i < refunded->n_lines; i++) {
        SaleRefundLine *line = sale_refund_line_new();
        line->line = refunded->lines[i]->line;
        line->quantity = refunded->lines[i]->quantity;
        line->amount = refunded->lines[i]->amount;
        if (!is_amount(line->amount) || !is_amount(line->quantity))
            return NULL;
        APPEND(refund, lines, line);
    }
    return is_amount(refunded->amount) ? refund : NULL;
}

const Problem *on_order_refunded(Change *change, const Event *event)
{
    const OrderRefunded *refunded = event->message;
    SaleRefund *refund = refund_of(refunded);
    if (!refund)
        return problem_new(422, "malformed_event", "The refund's amounts are wrong.");
    Sale *sale = sale_open(change, event, refunded->order->id);
    if (has_refund(sale, refund->id))
        return NULL;

    totals_remove(change, sale);
    APPEND(sale, refunds, refund);
    sale->refunded += refunded->amount;
    totals_add(change, sale);
    return NULL;
}
