#include "tools/pazar/audit/judge.h"

#include <inttypes.h>

#define FINAL NULL

/* A part that its source does not have is blank. */
typedef struct Case {
    const char *order_id;
    const AuditOrder *order;
    const AuditReservation *reservation;
    const AuditPayment *payment;
    const AuditParcel *parcel;
    const AuditPurchase *purchase;
    const AuditLedger *ledger;
    Heard heard;
    Findings *findings;
} Case;

PRINTF_LIKE(4)
static void find(const Case *it, const char *awaits, const char *code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *detail = text_format_list(format, arguments);
    va_end(arguments);
    findings_add(it->findings, (Finding){"order", it->order_id, code, detail, awaits, NULL});
}

/* It was placed, and is not cancelled. */
static bool stands(const AuditOrder *order)
{
    return order->was_placed && order->status != ORDER_STATUS_CANCELLED;
}

static const char *standing_of(const AuditOrder *order)
{
    return order->status ? enum_name(&order_status__descriptor, order->status) : "unknown";
}

static const char *parcel_status(const Case *it)
{
    ParcelStatus status = it->parcel->status;
    return status ? enum_name(&parcel_status__descriptor, status) : "unknown";
}

static void judge_progress(const Case *it)
{
    const AuditOrder *order = it->order;
    /* A monolith answers in its own time. */
    bool is_with_monolith =
        it->parcel->by_monolith && it->parcel->status == PARCEL_STATUS_CANCELLING;
    if (order->status == ORDER_STATUS_CANCELLING && !is_with_monolith)
        find(it, "shipping", "open_cancel", "Its cancel has no answer.");
    if (order->awaits_refund)
        find(it, "payment", "open_refund", "A refund has no answer.");
    if (order->status == ORDER_STATUS_PLACED)
        find(it, it->payment->status == PAYMENT_STATUS_CAPTURED ? "order" : "payment", "not_paid",
             "It is placed, but not paid.");
    if (order->status == ORDER_STATUS_PAID && !order->has_label && !it->parcel->by_monolith)
        find(it, it->parcel->status == PARCEL_STATUS_READY ? "order" : "shipping", "missing_label",
             "It is paid, but has no label.");
}

static bool same_goods(const AuditGoods *left, const AuditGoods *right)
{
    return left && right && left->units == right->units && left->checksum == right->checksum;
}

static void judge_stock(const Case *it)
{
    ReservationStatus status = it->reservation->status;
    bool has_goods = status == RESERVATION_STATUS_HELD || status == RESERVATION_STATUS_SHIPPED;
    const char *word = enum_name(&reservation_status__descriptor, status);
    if (!stands(it->order)) {
        if (has_goods)
            find(it, "stock", "leaked_reservation", "The order is %s, but stock is %s for it.",
                 standing_of(it->order), word);
    } else if (!has_goods) {
        find(it, "stock", "missing_reservation", "It is %s, but holds no stock.",
             standing_of(it->order));
    } else if (!same_goods(it->order->goods, it->reservation->goods)) {
        find(it, FINAL, "wrong_reservation", "Its reservation is not for the goods of its lines.");
    } else if (it->order->dispatched != (status == RESERVATION_STATUS_SHIPPED)) {
        find(it, "stock", "stock_differs", "It is %s, but its stock is %s.", standing_of(it->order),
             word);
    }
}

static void judge_payment(const Case *it)
{
    const AuditOrder *order = it->order;
    const AuditPayment *payment = it->payment;
    bool is_held = payment->status == PAYMENT_STATUS_AUTHORIZED ||
                   payment->status == PAYMENT_STATUS_REQUIRES_ACTION;
    if (!stands(order) && is_held)
        find(it, "payment", "leaked_hold", "The order is %s, but its payment is not voided.",
             standing_of(order));
    else if (!stands(order) && payment->captured != payment->refunded)
        find(it, "payment", "not_refunded", "The order is %s, but %" PRId64 " is not paid back.",
             standing_of(order), payment->captured - payment->refunded);
    else if (order->captured && payment->captured != order->total)
        find(it, FINAL, "wrong_charge", "Its total is %" PRId64 ", but %" PRId64 " was captured.",
             order->total, payment->captured);
    else if (order->was_placed && !order->awaits_refund && order->refunded != payment->refunded)
        find(it, "order", "refunds_differ",
             "It shows %" PRId64 " as refunded, but payment shows %" PRId64 ".", order->refunded,
             payment->refunded);
}

static void judge_provider(const Case *it)
{
    const AuditLedger *ledger = it->ledger;
    const AuditPayment *payment = it->payment;
    int64_t booked = payment->uses_provider ? payment->captured - payment->refunded : 0;
    if (ledger->charges > 1)
        find(it, FINAL, "double_charge",
             "The provider has %" PRId64 " charges, %" PRId64 " in all.", ledger->charges,
             ledger->kept);
    else if (it->heard.payment && ledger->kept != booked)
        find(it, "payment", "provider_differs",
             "The provider has kept %" PRId64 ", but payment shows %" PRId64 ".", ledger->kept,
             booked);

    bool may_hold = stands(it->order) && !it->order->captured;
    if (ledger->held && !may_hold && payment->status != PAYMENT_STATUS_AUTHORIZED)
        find(it, "payment", "leaked_hold", "The order is %s, but the provider holds %" PRId64 ".",
             standing_of(it->order), ledger->held);
}

static void judge_parcel(const Case *it)
{
    const AuditOrder *order = it->order;
    ParcelStatus status = it->parcel->status;
    bool has_left = status == PARCEL_STATUS_DISPATCHED || status == PARCEL_STATUS_DELIVERED;
    bool has_label = has_left || status == PARCEL_STATUS_READY;
    if (order->status == ORDER_STATUS_CANCELLED && (has_left || order->dispatched))
        find(it, FINAL, "cancelled_but_dispatched", "It is cancelled, but was dispatched.");
    else if (order->status == ORDER_STATUS_CANCELLED && order->has_label &&
             it->parcel->uses_carrier)
        find(it, "shipping", "leaked_label", "It is cancelled, but its label is not voided.");
    else if (!stands(order) && (has_label || status == PARCEL_STATUS_LABELLING))
        find(it, "shipping", "leaked_parcel", "The order is %s, but its parcel is %s.",
             standing_of(order), parcel_status(it));
    else if (!stands(order) || order->status == ORDER_STATUS_CANCELLING)
        return;
    else if (order->has_label && !has_label)
        find(it, "shipping", "missing_label", "It is %s, but its parcel is %s.", standing_of(order),
             parcel_status(it));
    else if (order->dispatched != has_left ||
             (order->status == ORDER_STATUS_DELIVERED) != (status == PARCEL_STATUS_DELIVERED))
        find(it, "order", "parcel_differs", "It is %s, but its parcel is %s.", standing_of(order),
             parcel_status(it));
}

static void judge_carrier(const Case *it)
{
    int64_t labels = it->ledger->labels;
    bool is_wanted = stands(it->order);
    bool was_bought = it->order->has_label && it->parcel->uses_carrier;
    if (labels > 1)
        find(it, FINAL, "double_label", "The carrier has sold %" PRId64 " labels.", labels);
    else if (labels == 1 && !is_wanted && !was_bought)
        find(it, "shipping", "leaked_label", "The order is %s, but the carrier has a label for it.",
             standing_of(it->order));
    else if (labels == 0 && is_wanted && was_bought)
        find(it, "shipping", "missing_label", "It is %s, but the carrier has no label for it.",
             standing_of(it->order));
}

static void judge_points(const Case *it)
{
    const AuditOrder *order = it->order;
    int64_t rate = it->purchase ? it->purchase->spend_per_point : 0;
    int64_t given = it->purchase ? it->purchase->points : 0;
    bool earns = stands(order) && order->captured && order->has_account && rate > 0;
    int64_t deserved = earns ? (order->total - order->refunded) / rate : 0;
    if (order->was_placed && order->has_account && !it->purchase)
        find(it, "customer", "missing_purchase", "Its buyer's account does not list it.");
    else if (given != deserved)
        find(it, "customer", "points_differ", "It earns %" PRId64 " points, but gave %" PRId64 ".",
             deserved, given);
}

void judge_order(const AuditFacts *facts, Heard heard, Time now, Findings *findings)
{
    const Case it = {
        .order_id = facts->order_id,
        .order = facts->order ? facts->order : audit_order_new(),
        .reservation = facts->reservation ? facts->reservation : audit_reservation_new(),
        .payment = facts->payment ? facts->payment : audit_payment_new(),
        .parcel = facts->parcel ? facts->parcel : audit_parcel_new(),
        .purchase = facts->purchase,
        .ledger = facts->ledger ? facts->ledger : audit_ledger_new(),
        .heard = heard,
        .findings = findings,
    };
    /* A buyer may take until the deadline over a challenge, and the order keeps its holds. */
    OrderStatus status = it.order->status;
    if (status == ORDER_STATUS_REQUIRES_ACTION && now < it.order->expires_at)
        return;
    if (status == ORDER_STATUS_REQUIRES_ACTION || status == ORDER_STATUS_PENDING) {
        find(&it, "order", "open_checkout", "Its checkout has not ended.");
        return;
    }

    judge_progress(&it);
    if (heard.stock)
        judge_stock(&it);
    if (heard.payment)
        judge_payment(&it);
    if (heard.payment_provider)
        judge_provider(&it);
    if (heard.shipping)
        judge_parcel(&it);
    if (heard.carrier && !it.parcel->by_monolith)
        judge_carrier(&it);
    if (heard.customer)
        judge_points(&it);
}
