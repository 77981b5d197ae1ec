/* One task leases the due jobs, starts a task for each, and records their outcomes in batches. */
#include "common/jobs/runner.h"

#include "common/base/secret.h"
#include "common/events/dead_letters.h"
#include "common/jobs/attempt.h"
#include "common/jobs/table.h"
#include "common/runtime/worker.h"
#include "common/sql/connection.h"

enum {
    DEFAULT_CONCURRENCY = 64,
    /* The more jobs run, the longer their outcomes gather. */
    LINGER_MS = 5,
    BUSY_LINGER_MS = 20,
    /* It looks this often for jobs of other replicas, and of long pauses. */
    PATROL_MS = 1 * SECONDS,
    /* And this often while it knows that one is due before the next patrol. */
    ALERT_MS = 50,
    RENEW_MS = 2 * SECONDS,
    TIMEOUT_MS = 20 * SECONDS,
};

typedef struct Lease {
    char *id;
    const JobKind *kind;
    Outcome outcome;
    int64_t pause_ms;
    /* Where the job is, until its task has copied it. */
    const Rows *claimed;
    size_t row;
} Lease;

static const JobKind *const *kinds;
static const char *holder;
static GHashTable *leases; /* by id */
static Connection connection = {.setup = PLAN_BY_KEY};

static Waiters idle;
static bool has_work;
static Deadline alert_until;
static Deadline renew_at;

static void expect_job_in(int64_t delay_ms)
{
    if (delay_ms <= PATROL_MS) {
        Deadline seen_by = deadline_in(delay_ms + ALERT_MS);
        alert_until = delay_ms ? MAX(alert_until, seen_by) : alert_until;
        has_work |= delay_ms == 0;
        wake_one(&idle);
    }
}

void jobs_notice(const Batch *batch)
{
    for (guint i = 0; i < batch->job_requests->len; i++)
        expect_job_in(((const JobRequest *)batch->job_requests->pdata[i])->delay_ms);
}

static const JobKind *kind_named(const char *name)
{
    for (const JobKind *const *kind = kinds; kind && *kind; kind++) {
        if (text_equal((*kind)->name, name))
            return *kind;
    }
    return NULL;
}

static const Problem *schedule_again(Change *change, void *input)
{
    const DeadLetter *letter = input;
    const JobKind *kind = kind_named(letter->job->kind);
    if (!kind)
        return problem_new(409, "unknown_job", "This version has no job %s.", letter->job->kind);
    Bytes packed = {letter->job->input.data, letter->job->input.len};
    change_schedule(change, kind, letter->key,
                    kind->input ? message_unpack(kind->input, packed) : NULL, 0);
    return NULL;
}

const Problem *jobs_replay(Change *change, const DeadLetter *letter)
{
    const Lineage *lineage = letter->job->lineage;
    Trace trace =
        trace_from(lineage->correlation_id, lineage->event_id, NULL, lineage->traceparent);
    return change_try(change, &trace, schedule_again, (void *)letter);
}

static void run_job(void *argument)
{
    Lease *lease = argument;
    lease->outcome = job_attempt(lease->kind, lease->claimed, lease->row, &lease->pause_ms);
    expect_job_in(0);
}

static void free_lease(void *argument)
{
    Lease *lease = argument;
    g_free(lease->id);
    g_free(lease);
}

static const Problem *run(Sql sql, Rows **rows)
{
    return connection_run(&connection, &sql, 1, rows, TIMEOUT_MS);
}

/* Ends the leases whose jobs must run again: after a failure, or because they were asked for. */
static const Problem *release(const GPtrArray *ended)
{
    SqlTable pauses = {0};
    for (guint i = 0; i < ended->len; i++) {
        const Lease *lease = g_hash_table_lookup(leases, ended->pdata[i]);
        if (!lease)
            continue;
        SqlValue row[] = {sql_text(lease->id), sql_integer(lease->pause_ms)};
        row[1].is_null = lease->outcome != OUTCOME_RETRY;
        sql_table_add(&pauses, row, COUNT_OF(row));
        expect_job_in(lease->pause_ms);
    }
    const Problem *problem = pauses.height ? run(jobs_release(holder, &pauses), NULL) : NULL;
    for (guint i = 0; i < ended->len && !problem; i++)
        g_hash_table_remove(leases, ended->pdata[i]);
    return problem;
}

static size_t room_for(const JobKind *kind, const GPtrArray *held)
{
    size_t room = kind->concurrency ? kind->concurrency : DEFAULT_CONCURRENCY;
    for (guint i = 0; i < held->len && room; i++) {
        const Lease *lease = held->pdata[i];
        room -= lease->kind == kind && lease->outcome == OUTCOME_PENDING;
    }
    return workers_stopping() ? 0 : room;
}

static void start_jobs(const Rows *claimed)
{
    for (size_t row = 0; row < rows_count(claimed); row++) {
        Lease *lease = g_new0(Lease, 1);
        lease->id = g_strdup(rows_text(claimed, row, JOB_ID));
        lease->kind = kind_named(rows_text(claimed, row, JOB_KIND));
        lease->claimed = claimed;
        lease->row = row;
        /* A release whose answer was lost left an ended lease here, which this one replaces. */
        const Lease *earlier = g_hash_table_lookup(leases, lease->id);
        if (earlier && earlier->outcome == OUTCOME_PENDING) {
            free_lease(lease);
            continue;
        }
        g_hash_table_replace(leases, lease->id, lease);
        task_start(run_job, lease);
    }
}

static const Problem *take_turn(void)
{
    g_autoptr(GPtrArray) held = g_hash_table_get_values_as_ptr_array(leases);
    g_autoptr(GPtrArray) ended = g_ptr_array_new();
    SqlArray all = {0};
    SqlArray finished = {0};
    SqlArray outdated_letters = {0};
    for (guint i = 0; i < held->len; i++) {
        const Lease *lease = held->pdata[i];
        sql_array_add(&all, sql_text(lease->id));
        if (lease->outcome != OUTCOME_PENDING)
            g_ptr_array_add(ended, text_copy(lease->id));
        if (lease->outcome == OUTCOME_DONE || lease->outcome == OUTCOME_PARKED)
            sql_array_add(&finished, sql_text(lease->id));
        if (lease->outcome == OUTCOME_DONE)
            sql_array_add(&outdated_letters, sql_text(dead_letter_id(lease->id)));
    }
    SqlTable rooms = {0};
    for (const JobKind *const *kind = kinds; *kind; kind++) {
        SqlValue row[] = {sql_text((*kind)->name), sql_integer((int64_t)room_for(*kind, held))};
        sql_table_add(&rooms, row, COUNT_OF(row));
    }

    Sql turn[] = {jobs_finish(holder, &finished, &outdated_letters),
                  jobs_claim(holder, &rooms, &all)};
    Rows *results[COUNT_OF(turn)] = {0};
    size_t skipped = finished.count ? 0 : 1;
    const Problem *problem = connection_run(&connection, turn + skipped, COUNT_OF(turn) - skipped,
                                            results + skipped, TIMEOUT_MS);
    if (problem)
        return problem;

    for (size_t row = 0; results[0] && row < rows_count(results[0]); row++)
        g_hash_table_remove(leases, rows_text(results[0], row, 0));
    problem = release(ended);
    start_jobs(results[1]);

    if (!problem && !deadline_left(renew_at)) {
        renew_at = deadline_in(RENEW_MS);
        if (all.count > ended->len)
            problem = run(jobs_renew(holder, &all), NULL);
    }
    return problem;
}

static void run_jobs(void *)
{
    while (!workers_stopping() || g_hash_table_size(leases)) {
        Scope turn;
        scope_enter(&turn);
        has_work = false;
        bool has_failed = take_turn() != NULL;
        scope_leave(&turn);

        Deadline next_turn = deadline_in(PATROL_MS);
        while (!has_work && !workers_stopping() && deadline_left(next_turn)) {
            Deadline soon = deadline_in(ALERT_MS);
            if (deadline_left(alert_until))
                next_turn = MIN(next_turn, soon);
            task_wait(&idle, next_turn);
        }
        guint running = g_hash_table_size(leases);
        task_sleep(has_failed || workers_stopping() ? ALERT_MS
                                                    : CLAMP(running, LINGER_MS, BUSY_LINGER_MS));
    }
}

static void wake_at_stop(void *)
{
    worker_sleep(NO_DEADLINE);
    wake_one(&idle);
}

void jobs_start(const JobKind *const *service_kinds)
{
    kinds = service_kinds;
    holder = secret_new(8);
    leases = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_lease);
    worker_start(run_jobs, NULL);
    worker_start(wake_at_stop, NULL);
}
