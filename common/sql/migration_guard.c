#include "common/sql/migration_guard.h"

#include "common/base/scope.h"

enum {
    /* Every statement on the table queues behind one that waits for its lock. */
    LOCK_WAIT_MS = 50,
};

/* A row is an offer, or else a demand on the offer that `subject` names. */
enum {
    FACT,
    SUBJECT
};

static const char schema_query[] =
    "WITH tables AS ("
    "    SELECT oid, relname,"
    "           format('the %s %s', CASE relkind WHEN 'S' THEN 'sequence' ELSE 'table' END,"
    "                  relname) AS fact"
    "    FROM pg_class"
    "    WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r','p','v','m','S')"
    "), columns AS ("
    "    SELECT attrelid, attnum, attnotnull, atthasdef OR attidentity <> '' AS has_default,"
    "           format('%s.%s', relname, attname) AS name, tables.fact AS table_fact,"
    "           format('the %s column %s.%s', format_type(atttypid, atttypmod), relname, attname)"
    "               AS fact"
    "    FROM pg_attribute JOIN tables ON oid = attrelid WHERE attnum > 0 AND NOT attisdropped"
    "), keys AS ("
    "    SELECT indrelid, indkey, tables.fact AS table_fact,"
    "           format('the unique key %s of %s',"
    "                  substring(pg_get_indexdef(indexrelid) FROM '[(].*'), relname) AS fact"
    "    FROM pg_index JOIN tables ON oid = indrelid WHERE indisunique"
    ")"
    " SELECT fact, '' FROM tables"
    " UNION ALL SELECT fact, '' FROM columns"
    " UNION ALL SELECT fact, '' FROM keys"
    " UNION ALL SELECT 'NOT NULL to ' || name, fact FROM columns WHERE attnotnull"
    " UNION ALL SELECT 'NOT NULL without a default to ' || name, table_fact FROM columns"
    "           WHERE attnotnull AND NOT has_default"
    " UNION ALL SELECT keys.fact, coalesce(columns.fact, keys.table_fact)"
    "           FROM keys LEFT JOIN columns ON attrelid = indrelid AND attnum = ANY(indkey)"
    " UNION ALL SELECT format('%s to %s', pg_get_constraintdef(oid), name), fact"
    "           FROM pg_constraint JOIN columns ON attrelid = conrelid AND attnum = ANY(conkey)"
    "           WHERE contype IN ('c', 'f', 'x')";

const Problem *schema_read(Connection *connection, Rows **schema)
{
    return connection_run(connection, &SQL(schema_query), 1, schema, MINUTES);
}

static bool has(const Rows *schema, const char *fact, const char *subject)
{
    for (size_t i = 0; i < rows_count(schema); i++) {
        if (text_equal(rows_text(schema, i, FACT), fact) &&
            text_equal(rows_text(schema, i, SUBJECT), subject))
            return true;
    }
    return false;
}

const char *schema_breach(const Rows *before, const Rows *after)
{
    for (size_t i = 0; i < rows_count(before); i++) {
        const char *fact = rows_text(before, i, FACT);
        if (!*rows_text(before, i, SUBJECT) && !has(after, fact, ""))
            return text_format("it drops, renames or changes %s", fact);
    }
    for (size_t i = 0; i < rows_count(after); i++) {
        const char *fact = rows_text(after, i, FACT);
        const char *subject = rows_text(after, i, SUBJECT);
        if (*subject && has(before, subject, "") && !has(before, fact, subject))
            return text_format("it adds %s", fact);
    }
    return NULL;
}

/* As one statement, the script has one time limit, and cannot commit by itself. */
static const char run_script[] =
    "DO $$ BEGIN"
    "    EXECUTE current_setting('pazar.script');"
    " EXCEPTION WHEN query_canceled THEN"
    "    RAISE 'it would hold traffic up for longer than migration-time-limit (%)',"
    "          current_setting('statement_timeout');"
    " END $$";

const Problem *script_run_briefly(Connection *connection, const char *script, int64_t limit_ms)
{
    Sql settings[] = {
        SQL("SELECT set_config('pazar.script', $1, true)", sql_text(script)),
        SQL("SELECT set_config('lock_timeout', $1::text, true),"
            "       set_config('statement_timeout', $2::text, true)"
            " WHERE EXISTS (SELECT FROM pg_stat_activity"
            "               WHERE datname = current_database() AND usename = current_user"
            "                 AND application_name <> '" MIGRATING_APPLICATION "')",
            sql_integer(LOCK_WAIT_MS), sql_integer(limit_ms)),
    };
    const Problem *problem =
        connection_run(connection, settings, COUNT_OF(settings), NULL, MINUTES);
    if (!problem)
        problem = connection_run_script(connection, run_script);
    return problem ? problem : connection_run_script(connection, "SET LOCAL statement_timeout = 0");
}
