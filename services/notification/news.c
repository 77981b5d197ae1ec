#include "services/notification/news.h"

#include "common/takeover/takeover.h"
#include "services/notification/letter.h"
#include "services/notification/webhook.h"

const Aggregate notices = {.table = "notices", .type = &notices__descriptor};

bool names_include(const char *const *names, size_t count, const char *name)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal(names[i], name))
            return true;
    }
    return false;
}

static Letter *letter_about(OrderSummary *order, const char *kind)
{
    Letter *letter = letter_new();
    letter->order = order;
    letter->kind = kind;
    letter->news = kind;
    return letter;
}

/* The order's own row remembers, so a replay is harmless however old it is. */
static const Problem *pass_on(Change *change, const Event *event, const Letter *letter,
                              bool to_buyer)
{
    Notices *known = change_open(change, &notices, letter->order->id);
    if (names_include(known->heard, known->n_heard, letter->news))
        return NULL;

    APPEND(known, heard, letter->news);
    if (to_buyer && !text_is_empty(letter->order->email) &&
        takeover_includes(change, letter->order))
        change_schedule(change, &mail_job, letter_id(letter), letter, 0);
    queue_deliveries(change, event, letter);
    return NULL;
}

const Problem *on_order_placed(Change *change, const Event *event)
{
    OrderPlaced *placed = event->message;
    Letter *letter = letter_about(placed->order, "placed");
    letter->placed = placed;
    return pass_on(change, event, letter, true);
}

const Problem *on_order_shipped(Change *change, const Event *event)
{
    OrderShipped *shipped = event->message;
    Letter *letter = letter_about(shipped->order, "shipped");
    letter->shipped = shipped;
    return pass_on(change, event, letter, true);
}

const Problem *on_order_delivered(Change *change, const Event *event)
{
    OrderDelivered *delivered = event->message;
    return pass_on(change, event, letter_about(delivered->order, "delivered"), false);
}

const Problem *on_order_cancelled(Change *change, const Event *event)
{
    OrderCancelled *cancelled = event->message;
    Letter *letter = letter_about(cancelled->order, "cancelled");
    letter->cancelled = cancelled;
    return pass_on(change, event, letter, true);
}

/* The mail about a cancel already says that the money goes back. */
const Problem *on_order_refunded(Change *change, const Event *event)
{
    OrderRefunded *refunded = event->message;
    Letter *letter = letter_about(refunded->order, "refunded");
    letter->refunded = refunded;
    letter->news = text_format("refunded.%s", refunded->refund_id);
    return pass_on(change, event, letter, !refunded->for_cancel);
}
