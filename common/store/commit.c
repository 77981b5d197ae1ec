#include "common/store/commit.h"

#include "common/base/crash.h"
#include "common/events/outbox.h"
#include "common/jobs/runner.h"
#include "common/observe/metrics.h"
#include "common/store/tables.h"

enum {
    /* Each round loads the rows that the round before it named. */
    MAX_ROUNDS = 32,
    MAX_ATTEMPTS = 16,
};

static Connection connection = {.setup = PLAN_BY_KEY};

static Metric commits = {.name = "pazar_store_commits_total", .help = "Transactions committed."};
static Metric restarts = {.name = "pazar_store_restarts_total",
                          .help = "Transactions begun again after a race with another replica."};

static void decide_all(Batch *batch, Submission *const *submissions, size_t count)
{
    batch->now = time_now();
    for (size_t i = 0; i < count; i++) {
        Scope *own = scope_switch(submissions[i]->scope);
        for (size_t j = 0; j < submissions[i]->count; j++)
            batch_decide(batch, &submissions[i]->commands[j]);
        scope_switch(own);
    }
}

static const Problem *decide_on_locked_rows(Batch *batch, Submission *const *submissions,
                                            size_t count)
{
    for (int round = 0; round < MAX_ROUNDS; round++) {
        batch_rewind(batch);
        const Problem *problem = tables_load(&connection, batch, round == 0);
        if (problem)
            return problem;
        decide_all(batch, submissions, count);
        if (!batch->is_rehearsal)
            return NULL;
    }
    return problem_new(500, "unsettled", "A decision names new rows each time that it runs.");
}

static void roll_back(void)
{
    if (connection_is_open(&connection) &&
        connection_run(&connection, &SQL("ROLLBACK"), 1, NULL, STORE_TIMEOUT_MS))
        connection_close(&connection);
}

static void pass_crash_points(const char *moment, const Batch *batch)
{
    crash_point(moment, "");
    for (guint i = 0; i < batch->publications->len; i++)
        crash_point(moment, ((const Publication *)batch->publications->pdata[i])->type->name);
    for (guint i = 0; i < batch->job_requests->len; i++)
        crash_point(moment, ((const JobRequest *)batch->job_requests->pdata[i])->kind->name);
}

static const Problem *write_batch(const Batch *batch)
{
    Statements writes = {0};
    tables_write(batch, &writes);
    for (guint i = 0; i < batch->statements->len; i++)
        APPEND(&writes, items, *(Sql *)batch->statements->pdata[i]);
    if (batch->publications->len)
        APPEND(&writes, items, outbox_insert(batch));
    if (batch->job_requests->len)
        APPEND(&writes, items, jobs_insert(batch));
    if (!writes.n_items) {
        roll_back();
        return NULL;
    }

    Sql commit = SQL("COMMIT");
    APPEND(&writes, items, commit);
    pass_crash_points("before_commit", batch);
    const Problem *problem =
        connection_run(&connection, writes.items, writes.n_items, NULL, STORE_TIMEOUT_MS);
    if (problem && !connection_is_open(&connection))
        return problem_new(503, "outcome_unknown", "The database was lost during the commit.");
    if (problem)
        return problem;

    pass_crash_points("after_commit", batch);
    metric_count(&commits, NO_LABELS, 1);
    outbox_notice(batch);
    jobs_notice(batch);
    return NULL;
}

const Problem *commit_submissions(Submission *const *submissions, size_t count)
{
    Batch *batch = batch_new(time_now());
    decide_all(batch, submissions, count);

    for (int attempt = 1;; attempt++) {
        const Problem *problem = decide_on_locked_rows(batch, submissions, count);
        if (!problem)
            problem = write_batch(batch);
        if (!problem)
            return NULL;

        roll_back();
        if (!problem_is(problem, "conflict") && !problem_is(problem, "locked"))
            return problem;
        if (attempt == MAX_ATTEMPTS)
            return problem_new(503, "overloaded", "Other changes to the same rows keep winning.");
        metric_count(&restarts, NO_LABELS, 1);
    }
}
