#include <glib.h>
#include <string.h>

#include "common/audit/audit.h"
#include "common/sql/connection.h"

#define STEP_TIMEOUT_MS (1 * MINUTES)

enum {
    MAX_EXAMPLES = 1000
};

struct Tally {
    Scope *scope;
    GHashTable *counters;
};

AuditCounter *tally_counter(Tally *tally, const char *name)
{
    AuditCounter *counter = g_hash_table_lookup(tally->counters, name);
    if (counter)
        return counter;

    Scope *step = scope_switch(tally->scope);
    counter = audit_counter_new();
    counter->name = text_copy(name);
    scope_switch(step);
    g_hash_table_insert(tally->counters, (void *)counter->name, counter);
    return counter;
}

static const Problem *run(Connection *connection, const char *statement, Rows **rows)
{
    return connection_run(connection, &SQL(statement), 1, rows, STEP_TIMEOUT_MS);
}

static const Problem *count_next_rows(Connection *connection, const Census *census, Tally *tally,
                                      bool *has_more)
{
    Rows *rows = NULL;
    const char *fetch = text_format("FETCH %d FROM %s", AUDIT_PAGE_SIZE, census->aggregate->table);
    const Problem *problem = run(connection, fetch, &rows);
    if (problem)
        return problem;

    for (size_t i = 0; i < rows_count(rows); i++)
        census->count(tally, rows_text(rows, i, 0),
                      rows_state(rows, i, 1, census->aggregate->type));
    *has_more = rows_count(rows) > 0;
    return NULL;
}

static const Problem *take_census(Connection *connection, const Census *census, Tally *tally)
{
    const char *table = census->aggregate->table;
    const char *declare = text_format("DECLARE %s CURSOR FOR SELECT key, state FROM %s WHERE %s",
                                      table, table, census->condition);
    const Problem *problem = run(connection, declare, NULL);
    for (bool has_more = true; has_more && !problem;) {
        Scope step;
        scope_enter(&step);
        problem = count_next_rows(connection, census, tally, &has_more);
        problem = scope_leave_with(&step, problem);
    }
    return problem;
}

static int compare_names(const void *left, const void *right)
{
    return strcmp(left, right);
}

static AuditRecount *result_of(const Tally *tally)
{
    AuditRecount *recount = audit_recount_new();
    g_autoptr(GList) names = g_list_sort(g_hash_table_get_keys(tally->counters), compare_names);
    for (const GList *name = names; name; name = name->next) {
        AuditCounter *counter = g_hash_table_lookup(tally->counters, name->data);
        recount->checked++;
        if (counter->recorded != counter->counted && recount->wrong++ < MAX_EXAMPLES)
            APPEND(recount, examples, counter);
    }
    return recount;
}

const Problem *audit_reply_recount(Request *request, Census counters, Census rows)
{
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    Tally tally = {scope_current(), by_name};

    /* A connection of its own, so that a long count keeps no query waiting. */
    Connection connection = {.setup = "SET default_transaction_isolation = 'repeatable read';"};
    const Problem *problem = run(&connection, "BEGIN READ ONLY", NULL);
    if (!problem)
        problem = take_census(&connection, &counters, &tally);
    if (!problem)
        problem = take_census(&connection, &rows, &tally);
    connection_close(&connection);
    return problem ? problem : reply(request, result_of(&tally));
}
