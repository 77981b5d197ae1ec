/*
 * Each event adds a fact to the purchase. The points that it deserves follow from the facts alone,
 * and the account gets the difference, so events may come in any order and any number of times.
 */
#include "services/customer/purchases.h"

#include "common/service/shop.h"
#include "proto/customer_events.pb-c.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "services/customer/accounts.h"

static int64_t major_units_per_point;

const Setting points_settings[] = {
    {"spend-per-point", "What earns one point, in major units. 0 gives no points.", "10",
     .number = &major_units_per_point, .min = 0, .max = 1000000000},
    {0},
};

const Aggregate purchases = {"purchases", &purchase__descriptor, COLUMNS("customer_id", "points")};

static int64_t points_deserved(const Purchase *purchase)
{
    if (!purchase->is_captured || purchase->is_cancelled || purchase->spend_per_point == 0 ||
        purchase->refunded >= purchase->total)
        return 0;
    return (purchase->total - purchase->refunded) / purchase->spend_per_point;
}

static const Problem *settle_points(Change *change, const char *order_id, Purchase *purchase)
{
    int64_t difference = points_deserved(purchase) - purchase->points;
    if (difference == 0)
        return NULL;

    Account *account = change_get(change, &accounts, purchase->customer_id);
    if (!account)
        return problem_not_found("customer");
    purchase->points += difference;
    account->points += difference;
    account_revise(change, account);

    PointsChanged *event = points_changed_new();
    event->customer_id = account->id;
    event->order_id = order_id;
    event->change = difference;
    event->balance = account->points;
    change_publish(change, CUSTOMER_TOPIC, account->id, event);
    return NULL;
}

static int64_t spend_per_point(void)
{
    int64_t minor_units = major_units_per_point;
    for (int digit = 0; digit < shop_currency_digits(); digit++)
        minor_units *= 10;
    return minor_units;
}

/* A guest's order gets a purchase that is not stored, so that handlers need not tell them apart. */
static Purchase *purchase_of(Change *change, const OrderSummary *order)
{
    if (text_is_empty(order->customer_id))
        return purchase_new();

    Purchase *purchase = change_open(change, &purchases, order->id);
    if (text_is_empty(purchase->customer_id)) {
        purchase->customer_id = order->customer_id;
        purchase->number = order->number;
        purchase->placed_at = order->placed_at;
        purchase->currency = order->currency;
        purchase->total = order->total;
        purchase->spend_per_point = spend_per_point();
    }
    return purchase;
}

const Problem *on_order_placed(Change *change, const Event *event)
{
    const OrderPlaced *placed = event->message;
    return settle_points(change, placed->order->id, purchase_of(change, placed->order));
}

const Problem *on_payment_captured(Change *change, const Event *event)
{
    const PaymentCaptured *captured = event->message;
    Purchase *purchase = change_open(change, &purchases, captured->order_id);
    purchase->is_captured = true;
    return settle_points(change, captured->order_id, purchase);
}

const Problem *on_order_shipped(Change *change, const Event *event)
{
    const OrderShipped *shipped = event->message;
    Purchase *purchase = purchase_of(change, shipped->order);
    purchase->is_shipped = true;
    purchase->tracking_code = shipped->tracking_code;
    purchase->tracking_url = shipped->tracking_url;
    return settle_points(change, shipped->order->id, purchase);
}

const Problem *on_order_delivered(Change *change, const Event *event)
{
    const OrderDelivered *delivered = event->message;
    Purchase *purchase = purchase_of(change, delivered->order);
    purchase->is_delivered = true;
    return settle_points(change, delivered->order->id, purchase);
}

const Problem *on_order_refunded(Change *change, const Event *event)
{
    const OrderRefunded *refunded = event->message;
    Purchase *purchase = purchase_of(change, refunded->order);
    if (refunded->total_refunded > purchase->refunded)
        purchase->refunded = refunded->total_refunded;
    return settle_points(change, refunded->order->id, purchase);
}

const Problem *on_order_cancelled(Change *change, const Event *event)
{
    const OrderCancelled *cancelled = event->message;
    Purchase *purchase = purchase_of(change, cancelled->order);
    purchase->is_cancelled = true;
    return settle_points(change, cancelled->order->id, purchase);
}
