#include "common/service/shop.h"
#include "services/report/report.h"

/* Keys are "day/SKU", and "0" is the character after "/". */
static const char products_query[] =
    "SELECT page.*, latest.title"
    "  FROM (SELECT *"
    "          FROM (SELECT sku, max(key) AS latest_key, sum(units)::bigint AS units,"
    "                       sum(gross)::bigint AS gross, sum(cancelled)::bigint AS cancelled,"
    "                       sum(refunded)::bigint AS refunded,"
    "                       sum(gross - cancelled - refunded)::bigint AS net"
    "                  FROM product_totals"
    "                 WHERE key >= $1 AND key < $2 || '0' AND ($3 = '' OR sku = $3)"
    "                 GROUP BY sku) AS sums"
    "         WHERE net < $4 OR (net = $4 AND sku > $5)"
    "         ORDER BY net DESC, sku"
    "         LIMIT $6) AS page"
    "  JOIN product_totals AS latest ON latest.key = page.latest_key"
    " ORDER BY page.net DESC, page.sku";

static const Problem *select_products(const ProductSalesQuery *query, const ReportScope *scope,
                                      const Listing *listing, Rows **rows)
{
    return listing_run(listing,
                       SQL(products_query, sql_text(scope->from),
                           sql_text(text_or(scope->to, "9999-12-31")), sql_text(query->sku),
                           sql_integer(listing->has_cursor ? listing->after_number : INT64_MAX),
                           sql_text(listing->after_key), sql_integer((int64_t)listing->limit + 1)),
                       rows);
}

static const Problem *reply_as_csv(Request *request, const SalesByProduct *report)
{
    CsvWriter csv = {0};
    CSV_ROW(&csv, "sku", "title", "units", "currency", "gross", "cancelled", "refunded", "net");
    for (size_t i = 0; i < report->n_items; i++) {
        const ProductSales *product = report->items[i];
        CSV_ROW(&csv, product->sku, product->title, number_cell(product->units), report->currency,
                shop_format_amount(product->gross), shop_format_amount(product->cancelled),
                shop_format_amount(product->refunded), shop_format_amount(product->net));
    }
    return reply_csv(request, "products", &csv);
}

const Problem *sales_by_product(Request *request)
{
    const ProductSalesQuery *query = request->input;
    const ReportScope *scope = query->scope ? query->scope : report_scope_new();
    Listing listing;
    Rows *rows = NULL;
    const Problem *problem = listing_open(scope, &listing);
    if (!problem)
        problem = select_products(query, scope, &listing, &rows);
    if (problem)
        return problem;

    SalesByProduct *report = sales_by_product_new();
    report->currency = shop.currency;
    report->time_zone = shop.time_zone;
    for (size_t i = 0; i < rows_count(rows) && i < listing.limit; i++)
        APPEND(report, items, rows_message(rows, i, &product_sales__descriptor));
    if (rows_count(rows) > listing.limit) {
        const ProductSales *last = report->items[listing.limit - 1];
        report->next_cursor = listing_cursor(last->net, last->sku);
    }
    return listing.is_csv ? reply_as_csv(request, report) : reply(request, report);
}
