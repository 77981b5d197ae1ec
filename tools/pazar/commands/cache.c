#include <stdio.h>

#include "common/base/buffer.h"
#include "tools/pazar/advice/statistics.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

enum {
    SHOWN_QUERY_LENGTH = 72
};

static int limit = 20;
static int min_calls = 1000;

static const GOptionEntry options[] = {
    {"limit", 0, 0, G_OPTION_ARG_INT, &limit,
     "List this many queries, and any others worth caching (20)", "N"},
    {"min-calls", 0, 0, G_OPTION_ARG_INT, &min_calls,
     "A query that ran less often is not worth caching (1000)", "N"},
    {0},
};

static json_t *describe(const QueryUse *query, Advice advice)
{
    json_t *tables = json_array();
    for (const TableUse *table = query->tables; table < query->tables + query->n_tables; table++)
        json_array_append_new(tables, json_pack("{s:s, s:I, s:I}", "name", table->name, "reads",
                                                (json_int_t)table->reads, "writes",
                                                (json_int_t)table->writes));
    return json_pack("{s:s, s:s, s:I, s:I, s:I, s:o, s:b, s:s, s:s}", "service", query->service,
                     "query", query->text, "calls", (json_int_t)query->calls, "rows",
                     (json_int_t)query->rows, "total_ms", (json_int_t)query->total_ms, "tables",
                     tables, "worth_caching", advice_is_to_cache(advice), "verdict", advice.verdict,
                     "reason", advice.reason);
}

static const char *tables_of(const json_t *row)
{
    const json_t *tables = json_object_get(row, "tables");
    Buffer text = {0};
    for (size_t i = 0; i < json_array_size(tables); i++) {
        const json_t *table = json_array_get(tables, i);
        buffer_add_format(&text, "%s%s %s/%s", i ? ", " : "", json_text(table, "name"),
                          json_text(table, "reads"), json_text(table, "writes"));
    }
    return buffer_text(&text);
}

static const char *shortened(const char *query)
{
    return scope_own(g_utf8_truncate_middle(query, SHOWN_QUERY_LENGTH), g_free);
}

static void print_rows(const json_t *rows)
{
    Table listing = {0};
    Table advised = {0};
    TABLE_ROW(&listing, "SERVICE", "CALLS", "MS", "VERDICT", "TABLE READS/WRITES", "QUERY");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        TABLE_ROW(&listing, json_text(row, "service"), json_text(row, "calls"),
                  json_text(row, "total_ms"), json_text(row, "verdict"), tables_of(row),
                  shortened(json_text(row, "query")));
        if (json_is_true(json_object_get(row, "worth_caching"))) {
            TABLE_ROW(&advised, json_text(row, "service"), json_text(row, "query"));
            TABLE_ROW(&advised, "", json_text(row, "reason"));
        }
    }
    print_table(&listing);
    puts(advised.n_rows ? "\nWorth caching:" : "\nNo query is worth caching.");
    print_table(&advised);
}

static const Problem *cache(char **arguments)
{
    if (!text_equal(arguments[0], "advise"))
        return problem_in_usage("Usage: pazar cache advise [--limit N] [--min-calls N]");
    if (limit < 1 || min_calls < 1)
        return problem_in_usage("--limit and --min-calls must be at least 1.");

    Queries queries;
    const Problem *problem = statistics_read(&queries);
    if (problem)
        return problem;

    json_t *rows = json_array();
    for (size_t i = 0; i < queries.n_items; i++) {
        Advice advice = advice_on(&queries.items[i], min_calls);
        if (i < (size_t)limit || advice_is_to_cache(advice))
            json_array_append_new(rows, describe(&queries.items[i], advice));
    }
    if (json_wanted)
        print_json(rows);
    else
        print_rows(rows);
    return NULL;
}

const Command cache_command = {
    .name = "cache",
    .arguments = "advise",
    .summary = "List the most-run queries, and say which are worth caching",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = options,
    .run = cache,
};
