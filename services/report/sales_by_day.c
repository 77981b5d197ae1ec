#include "common/service/shop.h"
#include "services/report/report.h"

static const Problem *select_days(const ReportScope *scope, const Listing *listing, Rows **rows)
{
    return listing_run(listing,
                       SQL("SELECT key AS day, orders, cancelled_orders, units, gross, cancelled,"
                           "       refunded, gross - cancelled - refunded AS net"
                           "  FROM day_totals"
                           " WHERE key >= $1 AND key <= $2 AND key > $3"
                           " ORDER BY key"
                           " LIMIT $4",
                           sql_text(scope->from), sql_text(text_or(scope->to, "9999-12-31")),
                           sql_text(listing->after_key), sql_integer((int64_t)listing->limit + 1)),
                       rows);
}

static const Problem *reply_as_csv(Request *request, const SalesByDay *report)
{
    CsvWriter csv = {0};
    CSV_ROW(&csv, "day", "orders", "cancelled_orders", "units", "currency", "gross", "cancelled",
            "refunded", "net");
    for (size_t i = 0; i < report->n_items; i++) {
        const SalesDay *day = report->items[i];
        CSV_ROW(&csv, day->day, number_cell(day->orders), number_cell(day->cancelled_orders),
                number_cell(day->units), report->currency, shop_format_amount(day->gross),
                shop_format_amount(day->cancelled), shop_format_amount(day->refunded),
                shop_format_amount(day->net));
    }
    return reply_csv(request, "sales", &csv);
}

const Problem *sales_by_day(Request *request)
{
    Listing listing;
    Rows *rows = NULL;
    const Problem *problem = listing_open(request->input, &listing);
    if (!problem)
        problem = select_days(request->input, &listing, &rows);
    if (problem)
        return problem;

    SalesByDay *report = sales_by_day_new();
    report->currency = shop.currency;
    report->time_zone = shop.time_zone;
    for (size_t i = 0; i < rows_count(rows) && i < listing.limit; i++)
        APPEND(report, items, rows_message(rows, i, &sales_day__descriptor));
    if (rows_count(rows) > listing.limit)
        report->next_cursor = listing_cursor(0, report->items[listing.limit - 1]->day);
    return listing.is_csv ? reply_as_csv(request, report) : reply(request, report);
}
