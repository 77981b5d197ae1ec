/* The parts of the report service, by file. */
#pragma once

#include "common/csv/csv.h"
#include "common/events/event.h"
#include "common/http/server.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "services/report/state.pb-c.h"

/* follow_order.c */

extern const Aggregate sales;

EventHandler on_order_placed;
EventHandler on_payment_captured;
EventHandler on_order_shipped;
EventHandler on_order_delivered;
EventHandler on_order_cancelled;
EventHandler on_order_refunded;

/* totals.c */

extern const Aggregate day_totals;
extern const Aggregate product_totals;

/* Put the sale, as it now stands, into its day's and products' totals, or take it out. */
void totals_add(Change *change, const Sale *sale);
void totals_remove(Change *change, const Sale *sale);

void totals_name_product(Change *change, const Sale *sale, const char *sku, const char *title);

/* calendar.c: the shop's time zone. Times beyond the year 9999 give NULL. */

const char *calendar_day_of(Time time);
const char *calendar_clock_of(Time time);

/* When the day begins that is `days_later` after the one given as "2027-01-31". */
Time calendar_start_of(const char *day, int days_later);

/* listing.c: what the three reports have in common. */

typedef struct Listing {
    bool is_csv;
    /* The most rows of the answer. A query asks for one more, to learn whether there are more. */
    size_t limit;
    /* The last row of the page before, for lists in order of a number and then a key. */
    bool has_cursor;
    int64_t after_number;
    const char *after_key;
} Listing;

const Problem *listing_open(const ReportScope *scope, Listing *listing);

/* Refuses a CSV file that would be cut short. */
const Problem *listing_run(const Listing *listing, Sql query, Rows **rows);

const char *listing_cursor(int64_t number, const char *key);

/* `cells` ends with NULL. No figure is negative, so all may be written as text. */
void add_csv_row(CsvWriter *csv, const char *const *cells);
#define CSV_ROW(csv, ...) add_csv_row((csv), (const char *const[]){__VA_ARGS__, NULL})

const char *number_cell(int64_t number);
const Problem *reply_csv(Request *request, const char *name, const CsvWriter *csv);

/* sales_by_day.c, sales_by_product.c and search_orders.c */

Handler sales_by_day;
Handler sales_by_product;
Handler search_orders;
