#include "common/jobs/table.h"

#include <string.h>

#include "common/jobs/runner.h"

#define LEASE_END "now() + interval '6 seconds'"

/* The statement outlives the function that makes it, so its values move to the scope. */
static Sql keep(Sql sql)
{
    size_t count = 1;
    while (sql.values[count - 1].type)
        count++;
    sql.values = memcpy(NEW_ARRAY(SqlValue, count), sql.values, count * sizeof *sql.values);
    return sql;
}

const char *job_id(const JobKind *kind, const char *key)
{
    return text_format("%s/%s", kind->name, key);
}

static gboolean add_request(void *id, void *value, void *table)
{
    const JobRequest *request = value;
    SqlValue row[] = {sql_text(id),
                      sql_text(request->kind->name),
                      sql_bytes(request->input),
                      sql_text(request->trace.correlation_id),
                      sql_text(request->trace.event_id),
                      sql_text(request->trace.traceparent),
                      sql_integer(request->delay_ms)};
    sql_table_add(table, row, COUNT_OF(row));
    return false;
}

static int compare_ids(const void *left, const void *right)
{
    return strcmp(left, right);
}

Sql jobs_insert(const Batch *batch)
{
    g_autoptr(GTree) by_id = g_tree_new(compare_ids);
    for (guint i = 0; i < batch->job_requests->len; i++) {
        JobRequest *request = batch->job_requests->pdata[i];
        const char *id = job_id(request->kind, request->key);
        const JobRequest *earlier = g_tree_lookup(by_id, id);
        if (earlier)
            request->delay_ms = MIN(request->delay_ms, earlier->delay_ms);
        g_tree_insert(by_id, (void *)id, request);
    }

    SqlTable requests = {0};
    g_tree_foreach(by_id, add_request, &requests);
    return sql_table(
        "INSERT INTO jobs (id, kind, input, correlation_id, event_id, traceparent, run_at)"
        " SELECT id, kind, input, correlation_id, event_id, traceparent,"
        "        now() + delay * interval '1 millisecond'"
        " FROM unnest($1, $2, $3, $4, $5, $6, $7)"
        "     AS asked (id, kind, input, correlation_id, event_id, traceparent, delay)"
        " ON CONFLICT (id) DO UPDATE SET"
        "     input = excluded.input,"
        "     correlation_id = excluded.correlation_id,"
        "     event_id = excluded.event_id,"
        "     traceparent = excluded.traceparent,"
        "     run_at = CASE WHEN jobs.lease IS NULL THEN least(jobs.run_at, excluded.run_at)"
        "                   ELSE jobs.run_at END,"
        "     again_at = CASE WHEN jobs.lease IS NOT NULL"
        "                     THEN least(jobs.again_at, excluded.run_at) END",
        &requests);
}

Sql jobs_claim(const char *lease, SqlTable *rooms, SqlArray *running_ids)
{
    return keep(SQL("UPDATE jobs SET lease = $1, run_at = " LEASE_END ", again_at = NULL"
                    " WHERE id = ANY(ARRAY("
                    "     SELECT due.id FROM unnest($2, $3) AS wanted (kind, room), LATERAL ("
                    "         SELECT id FROM jobs"
                    "         WHERE kind = wanted.kind AND run_at <= now()"
                    "           AND (lease IS NULL OR id <> ALL($4))"
                    "         ORDER BY run_at LIMIT wanted.room FOR UPDATE SKIP LOCKED) AS due))"
                    " RETURNING id, kind, input, correlation_id, event_id, traceparent, failures",
                    sql_text(lease), sql_array(&rooms->columns[0]), sql_array(&rooms->columns[1]),
                    sql_array(running_ids)));
}

Sql jobs_renew(const char *lease, SqlArray *ids)
{
    return keep(SQL("UPDATE jobs SET run_at = " LEASE_END " WHERE id = ANY($2) AND lease = $1",
                    sql_text(lease), sql_array(ids)));
}

Sql jobs_finish(const char *lease, SqlArray *ids, SqlArray *outdated_letter_ids)
{
    return keep(SQL("WITH outdated AS (DELETE FROM dead_letters WHERE key = ANY($3))"
                    " DELETE FROM jobs WHERE id = ANY($2) AND lease = $1 AND again_at IS NULL"
                    " RETURNING id",
                    sql_text(lease), sql_array(ids), sql_array(outdated_letter_ids)));
}

Sql jobs_release(const char *lease, SqlTable *pauses)
{
    return keep(SQL("UPDATE jobs SET lease = NULL, again_at = NULL, (run_at, failures) = ("
                    "    SELECT coalesce(least(again_at, now() + pause * interval '1 millisecond'),"
                    "                    now()),"
                    "           CASE WHEN pause IS NULL THEN 0 ELSE failures + 1 END"
                    "    FROM (SELECT ($3)[array_position($2, id)] AS pause) AS outcome)"
                    " WHERE id = ANY($2) AND lease = $1",
                    sql_text(lease), sql_array(&pauses->columns[0]),
                    sql_array(&pauses->columns[1])));
}
