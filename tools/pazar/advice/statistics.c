#include "tools/pazar/advice/statistics.h"

#include <libpq-fe.h>
#include <stdlib.h>

#include "tools/pazar/command.h"
#include "tools/pazar/stack/process.h"

static const char table_counts[] =
    "SELECT relname, seq_scan + coalesce(idx_scan, 0), n_tup_ins + n_tup_upd + n_tup_del"
    "  FROM pg_stat_user_tables"
    " ORDER BY relname";

/* Only a database's owner is its service: an operator's own queries are left out. */
static const char query_counts[] =
    "SELECT btrim(regexp_replace(query, '\\s+', ' ', 'g')), calls, rows, total_exec_time"
    "  FROM pg_stat_statements"
    "  JOIN pg_database ON pg_database.oid = dbid AND datdba = userid"
    " WHERE datname = $1";

static void close_connection(void *connection)
{
    PQfinish(connection);
}

static void clear_result(void *result)
{
    PQclear(result);
}

static PGconn *connect_to(const char *url)
{
    const char *names[] = {"connect_timeout", "options", "dbname", NULL};
    const char *values[] = {"5", "-c statement_timeout=30s", url, NULL};
    return scope_own(PQconnectdbParams(names, values, true), close_connection);
}

static const Problem *ask(PGconn *server, const char *sql, const char *value, PGresult **rows)
{
    if (PQstatus(server) != CONNECTION_OK)
        return problem_failed("PostgreSQL does not answer. Is it running? See `pazar status`.");

    *rows = scope_own(PQexecParams(server, sql, value ? 1 : 0, NULL, &value, NULL, NULL, 0),
                      clear_result);
    if (PQresultStatus(*rows) != PGRES_TUPLES_OK)
        return problem_failed("PostgreSQL's statistics cannot be read: %s",
                              g_strchomp(text_copy(PQerrorMessage(server))));
    return NULL;
}

static int64_t integer_at(const PGresult *rows, int row, int column)
{
    return g_ascii_strtoll(PQgetvalue(rows, row, column), NULL, 10);
}

static void add_queries(Queries *queries, const char *service, const PGresult *query_rows,
                        const PGresult *table_rows)
{
    int n_tables = PQntuples(table_rows);
    TableUse *tables = NEW_ARRAY(TableUse, n_tables);
    for (int row = 0; row < n_tables; row++)
        tables[row] = (TableUse){PQgetvalue(table_rows, row, 0), integer_at(table_rows, row, 1),
                                 integer_at(table_rows, row, 2)};

    for (int row = 0; row < PQntuples(query_rows); row++) {
        QueryUse query = {.service = service,
                          .text = PQgetvalue(query_rows, row, 0),
                          .calls = integer_at(query_rows, row, 1),
                          .rows = integer_at(query_rows, row, 2),
                          .total_ms = g_ascii_strtod(PQgetvalue(query_rows, row, 3), NULL)};
        query_find_tables(&query, tables, n_tables);
        if (query.n_tables)
            APPEND(queries, items, query);
    }
}

/* pg_stat_statements is the operator's to read, but each database counts its own tables. */
static const Problem *read_service(PGconn *as_operator, const char *service, Queries *queries)
{
    PGconn *as_service = connect_to(home_postgres_url(service));
    PGresult *table_rows = NULL;
    PGresult *query_rows = NULL;
    const Problem *problem = ask(as_service, table_counts, NULL, &table_rows);
    if (!problem)
        problem = ask(as_operator, query_counts, PQdb(as_service), &query_rows);
    if (!problem)
        add_queries(queries, service, query_rows, table_rows);
    return problem;
}

static int by_calls_falling(const void *left, const void *right)
{
    int64_t left_calls = ((const QueryUse *)left)->calls;
    int64_t right_calls = ((const QueryUse *)right)->calls;
    return (left_calls < right_calls) - (left_calls > right_calls);
}

const Problem *statistics_read(Queries *queries)
{
    *queries = (Queries){0};
    PGconn *as_operator = connect_to(home_postgres_url(NULL));
    for (const Manifest **service = services_chosen(); *service; service++) {
        if (!list_has((*service)->stores, "postgres"))
            continue;
        const Problem *problem = read_service(as_operator, (*service)->name, queries);
        if (problem)
            return problem;
    }
    if (queries->n_items)
        qsort(queries->items, queries->n_items, sizeof(QueryUse), by_calls_falling);
    return NULL;
}
