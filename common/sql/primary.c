/*
 * Given several hosts, libpq takes the first that accepts writes. But a primary that was replaced
 * may be frozen, and hold its sessions without a word, or be back and know nothing of its heir.
 * So a scout on each host asks for its timeline, which every promotion raises. The highest wins.
 * Hosts on the same timeline are ways to one server, such as two proxies, and stand in for each
 * other.
 */
#include "common/sql/primary.h"

#include "common/observe/log.h"
#include "common/runtime/task.h"
#include "common/sql/connection.h"

enum {
    ASK_EVERY_MS = 500,
    ANSWER_TIMEOUT_MS = 3 * SECONDS,
};

static Host *primary;
static int64_t primary_timeline;
static bool primary_answers;
static bool has_begun;
static size_t unheard;
static Waiters all_heard;

/* 0 for a standby, or a host that does not answer. */
static int64_t timeline_of(Connection *connection)
{
    Rows *rows = NULL;
    Sql question = SQL("SELECT timeline_id"
                       " FROM pg_split_walfile_name(pg_walfile_name(pg_current_wal_lsn()))");
    Sql is_standby = SQL("SELECT pg_is_in_recovery()");
    if (connection_run(connection, &is_standby, 1, &rows, ANSWER_TIMEOUT_MS) ||
        rows_boolean(rows, 0, 0) ||
        connection_run(connection, &question, 1, &rows, ANSWER_TIMEOUT_MS))
        return 0;
    return rows_integer(rows, 0, 0);
}

static void ask(Connection *connection)
{
    Scope turn;
    scope_enter(&turn);
    int64_t timeline = timeline_of(connection);
    bool stands_in = timeline > 0 && timeline == primary_timeline && !primary_answers;
    if (timeline > primary_timeline || stands_in) {
        primary = connection->pinned_to;
        primary_timeline = timeline;
        log_info("PostgreSQL's primary is %s.", host_label(primary));
    }
    if (primary == connection->pinned_to) {
        primary_answers = timeline > 0;
        /* An upgrade or a restore from a dump counts from 1 again. */
        if (primary_answers)
            primary_timeline = timeline;
    }
    scope_leave(&turn);
}

static void scout(void *host)
{
    scope_current()->trace = (Trace){0};
    Connection connection = {.pinned_to = host};
    ask(&connection);
    if (--unheard == 0)
        wake_all(&all_heard);
    for (;;) {
        task_sleep(ASK_EVERY_MS);
        ask(&connection);
    }
}

static const Problem *begin(void)
{
    Host *const *hosts = NULL;
    const Problem *problem = hosts_list(&hosts);
    if (problem)
        return problem;

    has_begun = true;
    if (!hosts[1])
        primary = hosts[0];
    else
        for (; hosts[unheard]; unheard++)
            task_start(scout, hosts[unheard]);
    return NULL;
}

const Problem *primary_find(Host **host)
{
    const Problem *problem = has_begun ? NULL : begin();
    if (problem)
        return problem;
    if (unheard)
        task_wait(&all_heard, NO_DEADLINE);
    *host = primary;
    return primary ? NULL : problem_unavailable("none of the hosts is a primary");
}

bool primary_is(const Host *host)
{
    return host == primary;
}
