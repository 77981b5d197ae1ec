#include "common/sql/migrate.h"

#include <glib.h>
#include <string.h>

#include "common/base/embedded.h"
#include "common/base/scope.h"
#include "common/observe/log.h"
#include "common/sql/migration_guard.h"

static int64_t time_limit_ms;

const Setting migration_settings[] = {
    {"migration-time-limit", "The longest that a migration may run while other replicas serve.",
     "200ms", .duration = &time_limit_ms, .min = 1, .max = 1 * DAYS},
    {0},
};

static const char setup[] =
    "SET application_name = '" MIGRATING_APPLICATION "';"
    "SET client_connection_check_interval = '1s';"
    "SELECT pg_advisory_xact_lock(hashtext('migration tables'));"
    "CREATE TABLE IF NOT EXISTS migrations ("
    "    name text PRIMARY KEY,"
    "    applied_at timestamptz NOT NULL DEFAULT now());"
    "CREATE TABLE IF NOT EXISTS contractions (name text PRIMARY KEY, oldest_version text NOT NULL)";

static bool is_migration(const EmbeddedFile *file)
{
    return g_str_has_prefix(file->name, "common/migrations/") ||
           g_str_has_prefix(file->name, "migrations/");
}

/* Of a line "-- oldest-version: 1.4.0", or "". */
static const char *oldest_version_of(const EmbeddedFile *file)
{
    g_auto(GStrv) parts =
        g_regex_split_simple("^-- oldest-version: *(\\d\\S*)", file->content, G_REGEX_MULTILINE, 0);
    return parts[0] && parts[1] ? text_copy(parts[1]) : "";
}

const char *migrations_oldest_version(void)
{
    const char *oldest = "";
    for (const EmbeddedFile *file = embedded_files; file->name; file++) {
        if (is_migration(file) && strverscmp(oldest_version_of(file), oldest) > 0)
            oldest = oldest_version_of(file);
    }
    return oldest;
}

static const Problem *run(Connection *connection, Sql sql, Rows **rows)
{
    return connection_run(connection, &sql, 1, rows, MINUTES);
}

/*
 * The lock lasts until the connection closes. A session that waited for it would deadlock with the
 * concurrent build of an index.
 */
static const Problem *take_lock(Connection *connection)
{
    Rows *rows = NULL;
    const Problem *problem =
        run(connection, SQL("SELECT pg_try_advisory_lock(hashtext('migrations'))"), &rows);
    if (problem || rows_boolean(rows, 0, 0))
        return problem;
    return problem_unavailable("Another replica is migrating.");
}

static const Problem *record(Connection *connection, const EmbeddedFile *file)
{
    Sql records[] = {
        SQL("INSERT INTO migrations (name) VALUES ($1)", sql_text(file->name)),
        SQL("INSERT INTO contractions SELECT $1, $2 WHERE $2 <> ''", sql_text(file->name),
            sql_text(oldest_version_of(file))),
    };
    return connection_run(connection, records, COUNT_OF(records), NULL, MINUTES);
}

static const Problem *change_schema(Connection *connection, const EmbeddedFile *file)
{
    Rows *before = NULL, *after = NULL;
    const Problem *problem = run(connection, SQL("BEGIN"), NULL);
    if (!problem)
        problem = schema_read(connection, &before);
    if (!problem)
        problem = record(connection, file);
    if (!problem)
        problem = script_run_briefly(connection, file->content, time_limit_ms);
    if (!problem)
        problem = schema_read(connection, &after);
    if (problem)
        return problem;

    const char *breach = *oldest_version_of(file) ? NULL : schema_breach(before, after);
    if (breach)
        return problem_new(422, "breaking_migration",
                           "The version before it would break, because %s. Expand first, and "
                           "contract in a later version: see docs/deploys.md.",
                           breach);
    return connection_run_script(connection, "COMMIT");
}

static bool builds_index(const EmbeddedFile *file)
{
    const char *pattern =
        text_format("\\A(\\s|--.*)*+CREATE\\s+%sINDEX\\s+CONCURRENTLY\\s+IF\\s+NOT\\s+EXISTS\\s",
                    *oldest_version_of(file) ? "(UNIQUE\\s+)?" : "");
    return g_regex_match_simple(pattern, file->content, G_REGEX_CASELESS, 0);
}

/* It blocks nobody, so it has no time limit. A build that was cut short left an invalid index. */
static const Problem *build_index(Connection *connection, const EmbeddedFile *file)
{
    Rows *drops = NULL;
    const Problem *problem = run(connection,
                                 SQL("SELECT 'DROP INDEX CONCURRENTLY ' || indexrelid::regclass"
                                     " FROM pg_index JOIN pg_class ON oid = indexrelid"
                                     " WHERE NOT indisvalid AND strpos(lower($1), relname) > 0",
                                     sql_text(file->content)),
                                 &drops);
    for (size_t i = 0; !problem && i < rows_count(drops); i++)
        problem = connection_run_script(connection, rows_text(drops, i, 0));
    if (!problem)
        problem = connection_run_script(connection, file->content);
    return problem ? problem : record(connection, file);
}

static const Problem *check_pending(Connection *connection, const EmbeddedFile *file, bool *pending)
{
    Rows *rows = NULL;
    const Problem *problem =
        run(connection, SQL("SELECT FROM migrations WHERE name = $1", sql_text(file->name)), &rows);
    *pending = !problem && rows_count(rows) == 0;
    return problem;
}

/* A replica with nothing to apply takes no lock, so it starts while a newer one migrates. */
static const Problem *apply(Connection *connection, const EmbeddedFile *file)
{
    bool pending = false;
    const Problem *problem = check_pending(connection, file, &pending);
    if (pending)
        problem = take_lock(connection);
    if (pending && !problem)
        problem = check_pending(connection, file, &pending);
    if (problem || !pending)
        return problem;

    log_info("Applying %s", file->name);
    problem = builds_index(file) ? build_index(connection, file) : change_schema(connection, file);
    if (problem_is(problem, "locked"))
        log_warning("%s waits, because a longer transaction holds a table that it needs",
                    file->name);
    if (!problem || problem_is_transient(problem))
        return problem;
    return problem_new(problem->status, problem->code, "%s is refused. %s", file->name,
                       problem->detail);
}

static const Problem *check_version(Connection *connection, const char *version)
{
    Rows *rows = NULL;
    const Problem *problem =
        run(connection, SQL("SELECT name, oldest_version FROM contractions"), &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++) {
        if (strverscmp(version, rows_text(rows, i, 1)) < 0)
            problem =
                problem_new(422, "schema_too_new",
                            "Since %s the database needs version %s or later, and this is %s.",
                            rows_text(rows, i, 0), rows_text(rows, i, 1), version);
    }
    return problem;
}

const Problem *sql_migrate(const char *version)
{
    Scope attempt;
    scope_enter(&attempt);
    Connection connection = {.setup = setup};
    const Problem *problem = NULL;
    for (const EmbeddedFile *file = embedded_files; file->name && !problem; file++) {
        if (is_migration(file))
            problem = apply(&connection, file);
    }
    if (!problem)
        problem = check_version(&connection, version);
    connection_close(&connection);
    return scope_leave_with(&attempt, problem);
}
