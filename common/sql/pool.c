/* The few connections that a replica's queries share. */
#include <glib.h>

#include "common/runtime/worker.h"
#include "common/sql/connection.h"

enum {
    POOL_SIZE = 4
};

static Connection connections[POOL_SIZE];
static bool in_use[POOL_SIZE];
static Waiters queue;

static int take_connection(Deadline deadline)
{
    do {
        for (int i = 0; i < POOL_SIZE; i++) {
            if (!in_use[i]) {
                in_use[i] = true;
                return i;
            }
        }
    } while (task_wait(&queue, deadline));
    return -1;
}

const Problem *sql_run(Sql sql, Rows **rows)
{
    int taken = take_connection(deadline_within(10 * SECONDS));
    if (taken < 0)
        return problem_new(503, "overloaded", "Too many queries are waiting for the database.");

    /* Giving up costs the connection, so a statement that has begun gets a few seconds. */
    int64_t time_left = deadline_left(deadline_within(1 * MINUTES));
    const Problem *problem =
        connection_run(&connections[taken], &sql, 1, rows, MAX(time_left, 5 * SECONDS));
    in_use[taken] = false;
    wake_one(&queue);
    return problem;
}

const Problem *sql_prune(Sql sql)
{
    const Problem *problem = NULL;
    Rows *rows = NULL;
    do {
        problem = sql_run(sql, &rows);
    } while (!problem && rows_affected(rows) > 0 && !workers_stopping() &&
             deadline_left(scope_current()->deadline) > 10 * SECONDS);
    return problem;
}
