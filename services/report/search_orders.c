#include <glib.h>

#include "common/service/shop.h"
#include "services/report/report.h"

#define FAR_FUTURE INT64_C(253402214400000)

/* It has a form for each index, so that no plan depends on the values. */
#define SEARCH(condition)                                                                          \
    "SELECT found.* FROM unnest($1) AS wanted (status), LATERAL ("                                 \
    "    SELECT key AS id, number, status, placed_at, email, name, customer_id, currency, total,"  \
    "           refunded"                                                                          \
    "      FROM sales"                                                                             \
    "     WHERE " condition " AND placed_at >= $2 AND (placed_at, key) < ($3, $4)"                 \
    "     ORDER BY placed_at DESC, key DESC"                                                       \
    "     LIMIT $5) AS found"                                                                      \
    " ORDER BY placed_at DESC, id DESC"                                                            \
    " LIMIT $5"

/* `status || ''` keeps the planner off the index of statuses, where a better one serves. */
static const char by_status[] = SEARCH("status = wanted.status");
static const char by_email[] = SEARCH("folded_email = $7 AND status || '' = wanted.status");
static const char by_number[] =
    SEARCH("number = $6 AND $7 IN ('', folded_email) AND status || '' = wanted.status");

static const char *status_name(SaleStatus status)
{
    return enum_name(&sale_status__descriptor, status);
}

static SqlValue statuses_of(const OrderSearch *search)
{
    const char **names = NULL;
    size_t count = 0;
    for (SaleStatus status = SALE_STATUS_PLACED; status <= SALE_STATUS_CANCELLED; status++)
        if (!search->status || search->status == status)
            PUSH(names, count, status_name(status));
    return sql_texts(names, count);
}

static const char *number_of(const OrderSearch *search)
{
    const char *number = g_strstrip(text_copy(search->number));
    return number[0] == '#' && number[1] ? number + 1 : number;
}

static const Problem *select_orders(const OrderSearch *search, const ReportScope *scope,
                                    const Listing *listing, Rows **rows)
{
    const char *number = number_of(search);
    const char *email = text_fold(search->email);
    const char *query = *email ? by_email : by_status;

    /* No order is as old as 1970, whose first moment sql_time would take for NULL. */
    Time from = *scope->from ? calendar_start_of(scope->from, 0) : 0;
    Time before = *scope->to ? calendar_start_of(scope->to, 1) : FAR_FUTURE;
    bool cursor_is_nearer = listing->has_cursor && listing->after_number < before;
    if (cursor_is_nearer)
        before = listing->after_number;

    return listing_run(
        listing,
        SQL(*number ? by_number : query, statuses_of(search), sql_time(MAX(from, 1)),
            sql_time(MAX(before, 1)), sql_text(cursor_is_nearer ? listing->after_key : ""),
            sql_integer((int64_t)listing->limit + 1), sql_text(number), sql_text(email)),
        rows);
}

static const Problem *reply_as_csv(Request *request, const FoundOrders *found)
{
    CsvWriter csv = {0};
    CSV_ROW(&csv, "id", "number", "status", "placed_at", "email", "name", "customer_id", "currency",
            "total", "refunded");
    for (size_t i = 0; i < found->n_items; i++) {
        const FoundOrder *order = found->items[i];
        CSV_ROW(&csv, order->id, order->number, status_name(order->status),
                calendar_clock_of(order->placed_at), order->email, order->name, order->customer_id,
                order->currency, shop_format_amount(order->total),
                shop_format_amount(order->refunded));
    }
    return reply_csv(request, "orders", &csv);
}

const Problem *search_orders(Request *request)
{
    const OrderSearch *search = request->input;
    const ReportScope *scope = search->scope ? search->scope : report_scope_new();
    Listing listing;
    Rows *rows = NULL;
    const Problem *problem = listing_open(scope, &listing);
    if (!problem)
        problem = select_orders(search, scope, &listing, &rows);
    if (problem)
        return problem;

    FoundOrders *found = found_orders_new();
    for (size_t i = 0; i < rows_count(rows) && i < listing.limit; i++)
        APPEND(found, items, rows_message(rows, i, &found_order__descriptor));
    if (rows_count(rows) > listing.limit) {
        const FoundOrder *last = found->items[listing.limit - 1];
        found->next_cursor = listing_cursor(last->placed_at, last->id);
    }
    reply_header(request, "Cache-Control", "no-store");
    return listing.is_csv ? reply_as_csv(request, found) : reply(request, found);
}
