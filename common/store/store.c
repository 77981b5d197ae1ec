/* The queue in front of the one transaction that a replica has in flight. */
#include "common/store/store.h"

#include <glib.h>

#include "common/observe/metrics.h"
#include "common/store/commit.h"

enum {
    MAX_QUEUED = 8192,
    MAX_COMMANDS_PER_BATCH = 512,
    BACKGROUND_LINGER_MS = 20,
};

typedef struct Ticket {
    Submission submission;
    GList place;
    bool is_taken;
    bool is_done;
    Waiters owner;
} Ticket;

static GQueue queue = G_QUEUE_INIT;
static bool is_committing;
static Waiters lingering;
static bool is_somebody_waiting;

static Metric queue_depth = {.name = "pazar_store_queue_depth",
                             .help = "Callers that the last batch found waiting."};
static Metric commands_decided = {.name = "pazar_store_commands_total",
                                  .help = "Commands taken into a batch."};

static void fail(const Submission *submission, const Problem *problem)
{
    Scope *own = scope_switch(submission->scope);
    const Problem *copy = problem_copy(problem);
    for (size_t i = 0; i < submission->count; i++)
        submission->commands[i].problem = copy;
    scope_switch(own);
}

static void commit_tickets(Submission *const *submissions, size_t count)
{
    const Problem *problem = commit_submissions(submissions, count);
    if (!problem)
        return;

    /* What the database refuses is one caller's fault, and must not fail its neighbours. */
    bool goes_one_by_one = count > 1 && !problem_is_transient(problem);
    for (size_t i = 0; i < count; i++) {
        const Problem *own = goes_one_by_one ? commit_submissions(&submissions[i], 1) : problem;
        if (own)
            fail(submissions[i], own);
    }
}

static void commit_next_batch(void)
{
    metric_set(&queue_depth, NO_LABELS, queue.length);
    Ticket **tickets = NEW_ARRAY(Ticket *, queue.length);
    Submission **submissions = NEW_ARRAY(Submission *, queue.length);
    size_t count = 0;
    size_t commands = 0;
    for (; queue.length && commands < MAX_COMMANDS_PER_BATCH; count++) {
        Ticket *ticket = tickets[count] = g_queue_pop_head_link(&queue)->data;
        ticket->is_taken = true;
        submissions[count] = &ticket->submission;
        commands += ticket->submission.count;
    }
    is_somebody_waiting = queue.length > 0;
    metric_count(&commands_decided, NO_LABELS, (double)commands);

    if (count)
        commit_tickets(submissions, count);
    for (size_t i = 0; i < count; i++) {
        tickets[i]->is_done = true;
        wake_one(&tickets[i]->owner);
    }
}

static void commit_until_idle(void *)
{
    scope_current()->trace = (Trace){0};
    while (queue.length) {
        /* Even without a linger, this lets in the callers that are ready to run right now. */
        task_wait(&lingering, deadline_in(is_somebody_waiting ? 0 : BACKGROUND_LINGER_MS));
        Scope turn;
        scope_enter(&turn);
        commit_next_batch();
        scope_leave(&turn);
    }
    is_committing = false;
}

void store_run_all(Command *commands, size_t count)
{
    Scope *scope = scope_current();
    Ticket ticket = {{commands, count, scope}, .place = {.data = &ticket}};
    if (queue.length >= MAX_QUEUED) {
        fail(&ticket.submission, problem_new(503, "overloaded", "Too many changes are waiting."));
        return;
    }

    g_queue_push_tail_link(&queue, &ticket.place);
    if (!scope->is_background) {
        is_somebody_waiting = true;
        wake_one(&lingering);
    }
    if (!is_committing) {
        is_committing = true;
        task_start(commit_until_idle, NULL);
    }

    task_wait(&ticket.owner, scope->deadline);
    if (!ticket.is_taken) {
        g_queue_unlink(&queue, &ticket.place);
        fail(&ticket.submission, problem_new(503, "overloaded", "The database is too far behind."));
    } else if (!ticket.is_done) {
        /* The batch uses this scope's memory, and has a time limit of its own. */
        task_wait(&ticket.owner, NO_DEADLINE);
    }
}

const Problem *store_run(Decision *decide, void *input)
{
    Command command = {decide, input, scope_current()->trace, NULL};
    store_run_all(&command, 1);
    return command.problem;
}
