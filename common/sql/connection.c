#include "common/sql/connection.h"

#include <glib.h>
#include <libpq-fe.h>
#include <string.h>

#include "common/observe/log.h"
#include "common/observe/metrics.h"
#include "common/runtime/loop.h"
#include "common/sql/primary.h"

enum {
    MAX_PARAMETERS = 64,
    BINARY = 1,
    FRESH_MS = 100,
    SETUP_TIMEOUT_MS = 5 * SECONDS,
    LOOK_UP_EVERY_MS = 250,
};

static Metric statements_sent = {.name = "pazar_sql_statements_total",
                                 .help = "Statements sent to PostgreSQL."};

typedef struct Link {
    Host *host;
    PGconn *server;
    Watch *watch;
    GHashTable *prepared; /* text → name */
    Deadline fresh_until;
} Link;

static const Problem *outage(const char *cause)
{
    static Deadline quiet_until;
    if (!deadline_left(quiet_until)) {
        log_warning("PostgreSQL: %s", g_strchomp(text_copy(cause)));
        quiet_until = deadline_in(5 * SECONDS);
    }
    return problem_unavailable("The database is not answering.");
}

static const Problem *lose(Connection *connection, const char *cause)
{
    const Problem *problem = outage(cause ? cause : PQerrorMessage(connection->link->server));
    connection_close(connection);
    return problem;
}

static const Problem *problem_of(const PGresult *result)
{
    const char *state = PQresultErrorField(result, PG_DIAG_SQLSTATE);
    const char *message = PQresultErrorField(result, PG_DIAG_MESSAGE_PRIMARY);
    if (!state)
        return outage(PQresultErrorMessage(result));
    if (text_equal(state, "23505") || g_str_has_prefix(state, "40"))
        return problem_new(503, "conflict", "Another change came first.");
    if (text_equal(state, "55P03"))
        return problem_new(503, "locked", "Another change is in progress.");
    /* Connection, transaction state (a standby is read-only), resources, shutdown and I/O. */
    if (strstr("08 25 53 57 58", text_from((Bytes){state, 2})))
        return outage(message);
    log_error("PostgreSQL refused a statement (%s): %s", state, message);
    return problem_new(500, "database_error", "The database refused the change: %s", message);
}

static void clear_result(void *result)
{
    PQclear(result);
}

static void ignore_notice(void *, const char *)
{
}

static bool is_deposed(const Connection *connection)
{
    return !connection->pinned_to && !primary_is(connection->link->host);
}

/* Sends what is queued, and waits for the next result. It is NULL after a statement's last. */
static const Problem *next_result(Connection *connection, Deadline deadline, PGresult **result)
{
    Link *link = connection->link;
    while (PQisBusy(link->server)) {
        int events = PQflush(link->server) == 1 ? UV_READABLE | UV_WRITABLE : UV_READABLE;
        while (!watch_wait(link->watch, events, MIN(deadline, deadline_in(LOOK_UP_EVERY_MS)))) {
            if (is_deposed(connection))
                return lose(connection, "another host is the primary now");
            if (!deadline_left(deadline))
                return lose(connection, "a statement took too long");
        }
        if (!PQconsumeInput(link->server))
            return lose(connection, NULL);
    }
    *result = scope_own(PQgetResult(link->server), clear_result);
    return PQstatus(link->server) == CONNECTION_OK ? NULL : lose(connection, NULL);
}

static const Problem *run_script(Connection *connection, const char *text, Deadline deadline)
{
    PGconn *server = connection->link->server;
    PQexitPipelineMode(server);
    if (!PQsendQuery(server, text))
        return lose(connection, NULL);

    const Problem *refusal = NULL;
    PGresult *result = NULL;
    do {
        const Problem *problem = next_result(connection, deadline, &result);
        if (!connection->link)
            return problem;
        if (result && PQresultStatus(result) == PGRES_FATAL_ERROR)
            refusal = problem_of(result);
    } while (result);
    PQenterPipelineMode(server);
    return refusal;
}

const Problem *connection_run_script(Connection *connection, const char *text)
{
    return run_script(connection, text, NO_DEADLINE);
}

/* A server that ended an idle session left a last message and the end of the stream. */
static bool has_gone_stale(const Connection *connection)
{
    const Link *link = connection->link;
    if (PQtransactionStatus(link->server) != PQTRANS_IDLE)
        return false;
    if (is_deposed(connection))
        return true;
    if (deadline_left(link->fresh_until))
        return false;
    PQconsumeInput(link->server);
    return !PQconsumeInput(link->server);
}

static const Problem *dial(Connection *connection)
{
    Host *host = connection->pinned_to;
    PGconn *server = NULL;
    const Problem *problem = host ? NULL : primary_find(&host);
    if (!problem)
        problem = host_dial(host, !connection->pinned_to, &server);
    if (problem)
        return problem_is_transient(problem) ? outage(problem->detail) : problem;

    PQsetNoticeProcessor(server, ignore_notice, NULL);
    PQsetnonblocking(server, true);
    connection->link = g_new(Link, 1);
    *connection->link =
        (Link){host, server, watch_new(PQsocket(server)),
               .prepared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return NULL;
}

const Problem *connection_open(Connection *connection)
{
    if (connection->link && !has_gone_stale(connection))
        return NULL;
    connection_close(connection);
    const Problem *problem = dial(connection);
    if (!connection->link)
        return problem;

    /* A frozen process must not keep its locks. */
    problem =
        run_script(connection, "SET jit = off; SET idle_in_transaction_session_timeout = '8s'",
                   deadline_in(SETUP_TIMEOUT_MS));
    if (connection->link && !problem && connection->setup)
        problem = connection_run_script(connection, connection->setup);
    return problem && connection->link ? lose(connection, problem->detail) : problem;
}

void connection_close(Connection *connection)
{
    Link *link = g_steal_pointer(&connection->link);
    if (!link)
        return;
    watch_free(link->watch);
    PQfinish(link->server);
    g_hash_table_destroy(link->prepared);
    g_free(link);
}

bool connection_is_open(const Connection *connection)
{
    return connection->link != NULL;
}

/* Sends what is queued and gathers a result for each statement. */
static const Problem *exchange(Connection *connection, PGresult **results, Deadline deadline)
{
    Link *link = connection->link;
    g_assert(link);
    if (!PQpipelineSync(link->server))
        return lose(connection, NULL);

    const Problem *problem = NULL;
    for (;;) {
        PGresult *result = NULL;
        const Problem *loss = next_result(connection, deadline, &result);
        if (!connection->link)
            return loss;
        if (!result)
            continue;
        if (PQresultStatus(result) == PGRES_PIPELINE_SYNC)
            break;
        if (PQresultStatus(result) == PGRES_FATAL_ERROR && !problem)
            problem = problem_of(result);
        if (results)
            *results++ = result;
    }
    link->fresh_until = deadline_in(FRESH_MS);
    /* After an outage the next connection may reach a healthier host. */
    if (problem_is(problem, "unavailable"))
        connection_close(connection);
    return problem;
}

static const Problem *prepare(Connection *connection, Sql sql, Deadline deadline)
{
    Link *link = connection->link;
    if (g_hash_table_contains(link->prepared, sql.text))
        return NULL;

    Oid types[MAX_PARAMETERS];
    int count = 0;
    for (; sql.values[count].type; count++) {
        g_assert(count < MAX_PARAMETERS);
        types[count] = sql.values[count].type;
    }
    const char *name = text_format("s%u", g_hash_table_size(link->prepared));
    if (!PQsendPrepare(link->server, name, sql.text, count, types))
        return lose(connection, NULL);

    const Problem *problem = exchange(connection, NULL, deadline);
    if (!problem)
        g_hash_table_insert(link->prepared, g_strdup(sql.text), g_strdup(name));
    return problem;
}

static bool enqueue(Link *link, Sql sql)
{
    const char *values[MAX_PARAMETERS];
    int lengths[MAX_PARAMETERS];
    int formats[MAX_PARAMETERS];
    int count = 0;
    for (const SqlValue *value = sql.values; value->type; value++, count++) {
        const char *data = value->bytes.length ? value->bytes.data : "";
        values[count] = value->is_null ? NULL : data;
        lengths[count] = (int)value->bytes.length;
        formats[count] = BINARY;
    }
    const char *name = g_hash_table_lookup(link->prepared, sql.text);
    return PQsendQueryPrepared(link->server, name, count, values, lengths, formats, BINARY);
}

const Problem *connection_run(Connection *connection, const Sql *statements, size_t count,
                              Rows **results, int64_t timeout_ms)
{
    const Problem *problem = connection_open(connection);
    Deadline deadline = deadline_in(timeout_ms);
    for (size_t i = 0; i < count && !problem; i++)
        problem = prepare(connection, statements[i], deadline);
    if (problem)
        return problem;

    for (size_t i = 0; i < count; i++) {
        if (!enqueue(connection->link, statements[i]))
            return lose(connection, NULL);
    }
    metric_count(&statements_sent, NO_LABELS, (double)count);
    return exchange(connection, (PGresult **)results, deadline);
}
