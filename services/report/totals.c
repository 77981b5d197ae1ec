/*
 * What a sale adds to the totals follows from its facts alone. A change takes the old figures out
 * and puts the new ones in, in one commit, so the totals are always the sum of the sales.
 */
#include <glib.h>
#include <string.h>

#include "common/price/money.h"
#include "services/report/report.h"

const Aggregate day_totals = {
    .table = "day_totals",
    .type = &day_totals__descriptor,
    .columns = COLUMNS("orders", "cancelled_orders", "units", "gross", "cancelled", "refunded"),
};

const Aggregate product_totals = {
    .table = "product_totals",
    .type = &product_totals__descriptor,
    .columns = COLUMNS("sku", "title", "units", "gross", "cancelled", "refunded"),
};

/* What has come back of one line. */
typedef struct Returned {
    int64_t units;
    int64_t amount;
} Returned;

static ProductTotals *product_of(Change *change, const Sale *sale, const char *sku)
{
    ProductTotals *product =
        change_open(change, &product_totals, text_format("%s/%s", sale->day, sku));
    product->sku = sku;
    return product;
}

void totals_name_product(Change *change, const Sale *sale, const char *sku, const char *title)
{
    ProductTotals *product = product_of(change, sale, sku);
    bool wins_tie = sale->placed_at == product->titled_at && strcmp(title, product->title) > 0;
    if (sale->placed_at > product->titled_at || wins_tie) {
        product->title = title;
        product->titled_at = sale->placed_at;
    }
}

/* Returns the amount that the refunds give to no line. */
static int64_t add_named_lines(const Sale *sale, Returned *returned)
{
    int64_t unnamed = sale->refunded;
    for (size_t i = 0; i < sale->n_refunds; i++) {
        for (size_t j = 0; j < sale->refunds[i]->n_lines; j++) {
            const SaleRefundLine *line = sale->refunds[i]->lines[j];
            if ((uint64_t)line->line >= sale->n_lines)
                continue;
            returned[line->line].units += line->quantity;
            returned[line->line].amount += line->amount;
            unnamed -= line->amount;
        }
    }
    return unnamed;
}

/* In proportion to what is left of each line, and of the shipping, which comes last. */
static void share_among_lines(const Sale *sale, int64_t amount, Returned *returned)
{
    int64_t *left = NEW_ARRAY(int64_t, sale->n_lines + 1);
    int64_t shipping = sale->total;
    int64_t all_left = 0;
    for (size_t i = 0; i < sale->n_lines; i++) {
        left[i] = MAX(sale->lines[i]->total - returned[i].amount, 0);
        all_left += left[i];
        shipping -= sale->lines[i]->total;
    }
    left[sale->n_lines] = MAX(shipping, 0);
    all_left += left[sale->n_lines];
    if (!all_left)
        return;

    const int64_t *shares = money_share(MIN(amount, all_left), left, sale->n_lines + 1);
    for (size_t i = 0; i < sale->n_lines; i++)
        returned[i].amount += shares[i];
}

static const Returned *returns_of(const Sale *sale)
{
    Returned *returned = NEW_ARRAY(Returned, sale->n_lines + 1);
    int64_t unnamed = add_named_lines(sale, returned);
    if (unnamed > 0)
        share_among_lines(sale, unnamed, returned);
    return returned;
}

static void count_cancelled(Change *change, const Sale *sale, DayTotals *day, int64_t sign)
{
    day->cancelled_orders += sign;
    day->cancelled += sign * sale->total;
    for (size_t i = 0; i < sale->n_lines; i++) {
        ProductTotals *product = product_of(change, sale, sale->lines[i]->sku);
        product->gross += sign * sale->lines[i]->total;
        product->cancelled += sign * sale->lines[i]->total;
    }
}

static void count_standing(Change *change, const Sale *sale, DayTotals *day, int64_t sign)
{
    const Returned *returned = returns_of(sale);
    day->refunded += sign * sale->refunded;
    for (size_t i = 0; i < sale->n_lines; i++) {
        const SaleLine *line = sale->lines[i];
        int64_t units = line->quantity - returned[i].units;
        ProductTotals *product = product_of(change, sale, line->sku);
        day->units += sign * units;
        product->units += sign * units;
        product->gross += sign * line->total;
        product->refunded += sign * returned[i].amount;
    }
}

static void count(Change *change, const Sale *sale, int64_t sign)
{
    if (!sale->placed_at)
        return;

    DayTotals *day = change_open(change, &day_totals, sale->day);
    day->orders += sign;
    day->gross += sign * sale->total;
    if (sale->status == SALE_STATUS_CANCELLED)
        count_cancelled(change, sale, day, sign);
    else
        count_standing(change, sale, day, sign);
}

void totals_add(Change *change, const Sale *sale)
{
    count(change, sale, 1);
}

void totals_remove(Change *change, const Sale *sale)
{
    count(change, sale, -1);
}
