#include "common/sql/migrate.h"

#include <glib.h>

#include "common/base/embedded.h"
#include "common/observe/log.h"
#include "common/sql/connection.h"

static const Problem *apply(Connection *connection, const EmbeddedFile *file)
{
    Sql claim[] = {
        SQL("BEGIN"),
        SQL("INSERT INTO migrations (name) VALUES ($1) ON CONFLICT DO NOTHING",
            sql_text(file->name)),
    };
    Rows *results[COUNT_OF(claim)];
    const Problem *problem = connection_run(connection, claim, COUNT_OF(claim), results, MINUTES);
    if (!problem && rows_affected(results[1]) == 1) {
        log_info("Applying %s", file->name);
        problem = connection_run_script(connection, file->content);
    }
    return problem ? problem : connection_run_script(connection, "COMMIT");
}

const Problem *sql_migrate(void)
{
    /* The lock lasts until the connection closes. */
    Connection connection = {.setup = "SELECT pg_advisory_lock(hashtext('migrations'));"
                                      "CREATE TABLE IF NOT EXISTS migrations ("
                                      "    name text PRIMARY KEY,"
                                      "    applied_at timestamptz NOT NULL DEFAULT now())"};
    const Problem *problem = NULL;
    for (const EmbeddedFile *file = embedded_files; file->name && !problem; file++) {
        if (g_str_has_prefix(file->name, "common/migrations/") ||
            g_str_has_prefix(file->name, "migrations/"))
            problem = apply(&connection, file);
    }
    connection_close(&connection);
    return problem;
}
