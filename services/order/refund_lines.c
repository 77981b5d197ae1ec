#include "services/order/refund_lines.h"

/* What has been given back of one of the order's lines, or is on its way. */
typedef struct Returned {
    int64_t quantity;
    int64_t amount;
} Returned;

static Returned *returned_so_far(const Order *order)
{
    Returned *returned = NEW_ARRAY(Returned, order->quote->n_lines);
    for (size_t i = 0; i < order->n_refunds; i++) {
        const OrderRefund *refund = order->refunds[i];
        if (refund->status == ORDER_REFUND_STATUS_FAILED)
            continue;
        for (size_t j = 0; j < refund->n_lines; j++) {
            returned[refund->lines[j]->line].quantity += refund->lines[j]->quantity;
            returned[refund->lines[j]->line].amount += refund->lines[j]->amount;
        }
    }
    return returned;
}

/* Rounded half up. */
static int64_t share_of(const QuoteLine *line, int64_t quantity)
{
    __int128 whole = line->line->quantity;
    return (int64_t)(((__int128)line->total * quantity * 2 + whole) / (whole * 2));
}

/* Takes up to `wanted` units of the line at `position`, and says how many there were. */
static int64_t take_units(const Quote *quote, size_t position, int64_t wanted, Returned *returned,
                          OrderRefund *refund)
{
    const QuoteLine *line = quote->lines[position];
    int64_t left = line->line->quantity - returned->quantity;
    int64_t quantity = wanted < left ? wanted : left;
    if (quantity == 0)
        return 0;

    int64_t owed = share_of(line, returned->quantity + quantity) - returned->amount;
    RefundedLine *taken = refunded_line_new();
    taken->line = (int64_t)position;
    taken->sku = line->line->sku;
    taken->quantity = quantity;
    taken->amount = owed > 0 ? owed : 0;
    APPEND(refund, lines, taken);

    refund->amount += taken->amount;
    returned->quantity += quantity;
    returned->amount += taken->amount;
    return quantity;
}

/* Both maps came from JSON, and so are sorted by key. */
static bool has_options(const Line *line, const OrderRefundLine *wanted)
{
    bool is_same = line->n_options == wanted->n_options;
    for (size_t i = 0; is_same && i < line->n_options; i++)
        is_same = text_equal(line->options[i]->key, wanted->options[i]->key) &&
                  text_equal(line->options[i]->value, wanted->options[i]->value);
    return is_same || wanted->n_options == 0;
}

static bool has_metadata(const Line *line, const OrderRefundLine *wanted)
{
    bool is_same = line->n_metadata == wanted->n_metadata;
    for (size_t i = 0; is_same && i < line->n_metadata; i++)
        is_same = text_equal(line->metadata[i]->key, wanted->metadata[i]->key) &&
                  text_equal(line->metadata[i]->value, wanted->metadata[i]->value);
    return is_same || wanted->n_metadata == 0;
}

static bool names_line(const OrderRefundLine *wanted, const Quote *quote, size_t position)
{
    if (wanted->has_line && (size_t)wanted->line != position)
        return false;
    const Line *line = quote->lines[position]->line;
    return text_equal(text_or(wanted->sku, line->sku), line->sku) && has_options(line, wanted) &&
           has_metadata(line, wanted);
}

static const Problem *take_line(const Quote *quote, const OrderRefundLine *wanted, size_t index,
                                Returned *returned, OrderRefund *refund)
{
    const char *pointer = text_format("/lines/%zu/%s", index, wanted->has_line ? "line" : "sku");
    if (!wanted->has_line && text_is_empty(wanted->sku))
        return problem_in_field(pointer, "Required unless line is given.");

    bool is_in_order = false;
    int64_t missing = wanted->quantity;
    for (size_t position = 0; position < quote->n_lines && missing > 0; position++) {
        if (names_line(wanted, quote, position)) {
            is_in_order = true;
            missing -= take_units(quote, position, missing, &returned[position], refund);
        }
    }
    if (!is_in_order)
        return problem_in_field(pointer, "Names no line of this order.");
    if (missing == 0)
        return NULL;

    Problem *problem =
        problem_new(409, "refund_too_large", "Only %lld of that line can be refunded.",
                    (long long)(wanted->quantity - missing));
    problem_add_field(problem, text_format("/lines/%zu/quantity", index), "More than is left.");
    return problem;
}

const Problem *refund_price_lines(const Order *order, const OrderRefundRequest *request,
                                  OrderRefund *refund)
{
    Returned *returned = returned_so_far(order);
    for (size_t i = 0; i < request->n_lines; i++) {
        const Problem *problem = take_line(order->quote, request->lines[i], i, returned, refund);
        if (problem)
            return problem;
    }
    return NULL;
}
