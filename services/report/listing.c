#include <inttypes.h>
#include <string.h>

#include "common/events/rebuild.h"
#include "services/report/report.h"

enum {
    DEFAULT_PAGE_SIZE = 50,
    MAX_CSV_ROWS = 100000,
};

const char *listing_cursor(int64_t number, const char *key)
{
    return text_format("%" PRId64 "_%s", number, key);
}

static const Problem *read_cursor(const char *cursor, Listing *listing)
{
    const char *divider = strchr(cursor, '_');
    if (!divider || !text_to_integer(text_from((Bytes){cursor, (size_t)(divider - cursor)}),
                                     &listing->after_number))
        return problem_in_field("/cursor", "This is not the next_cursor of a page.");

    listing->has_cursor = true;
    listing->after_key = divider + 1;
    return NULL;
}

const Problem *listing_open(const ReportScope *scope, Listing *listing)
{
    const PageRequest *page = scope->page ? scope->page : page_request_new();
    *listing = (Listing){.is_csv = scope->format == REPORT_FORMAT_CSV, .after_key = ""};
    if (*scope->from && *scope->to && strcmp(scope->from, scope->to) > 0)
        return problem_in_field("/to", "The last day is before the first.");
    if (listing->is_csv && (page->limit || *page->cursor))
        return problem_in_field(page->limit ? "/limit" : "/cursor", "CSV is not paged.");

    size_t page_size = page->limit ? (size_t)page->limit : DEFAULT_PAGE_SIZE;
    listing->limit = listing->is_csv ? MAX_CSV_ROWS : page_size;
    return *page->cursor ? read_cursor(page->cursor, listing) : NULL;
}

const Problem *listing_run(const Listing *listing, Sql query, Rows **rows)
{
    const Problem *problem = sql_run(query, rows);
    /* Asked afterwards, because a rebuild may have begun just before the query. */
    if (!problem)
        problem = rebuild_check_idle();
    if (!problem && listing->is_csv && rows_count(*rows) > listing->limit)
        problem = problem_new(422, "too_many_rows", "A CSV file takes %d rows. Ask for fewer days.",
                              MAX_CSV_ROWS);
    return problem;
}

void add_csv_row(CsvWriter *csv, const char *const *cells)
{
    for (; *cells; cells++)
        csv_add_text(csv, *cells);
    csv_end_row(csv);
}

const char *number_cell(int64_t number)
{
    return text_format("%" PRId64, number);
}

const Problem *reply_csv(Request *request, const char *name, const CsvWriter *csv)
{
    reply_header(request, "Content-Disposition",
                 text_format("attachment; filename=\"%s.csv\"", name));
    return reply_bytes(request, "text/csv; charset=utf-8", buffer_bytes(&csv->output));
}
