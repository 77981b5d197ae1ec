#include "common/events/rebuild.h"

#include <glib.h>
#include <inttypes.h>

#include "common/events/history.h"
#include "common/runtime/worker.h"
#include "common/store/store.h"

#define LATEST "latest"
/* Of one run of the job, which is well within its deadline. */
#define SLICE_MS (20 * SECONDS)
/* Events reach a partition only roughly in the order of their times. */
#define TIME_SLACK_MS (1 * SECONDS)

enum {
    BATCH_EVENTS = 256
};

static const Aggregate rebuilds = {"rebuilds", &rebuild__descriptor, NULL};
static const ReadModel *model;

void rebuild_enable(const ReadModel *read_model)
{
    model = read_model;
}

static bool is_running(const Rebuild *rebuild)
{
    return rebuild && rebuild->started_at && !rebuild->ended_at;
}

static const Problem *measure_log(History *history, Rebuild *rebuild)
{
    const Problem *problem = NULL;
    for (const Subscription *each = model->subscriptions; each->topic && !problem; each++)
        if (!text_equal(each->topic, each[1].topic))
            problem = history_measure(history, each->topic, rebuild);

    for (size_t i = 0; i < rebuild->n_spans && !problem; i++) {
        const LogSpan *span = rebuild->spans[i];
        if (span->next > 0)
            problem = problem_new(409, "log_incomplete",
                                  "The log has lost its beginning: partition %d of %s starts at "
                                  "offset %" PRId64 ".",
                                  span->partition, span->topic, span->next);
    }
    return problem;
}

/* A topic that was deleted and made again starts at offset 0 too, but too late. */
static const Problem *check_log(History *history)
{
    Rows *rows = NULL;
    const Problem *problem = sql_run(SQL(model->first_heard), &rows);
    Rebuild *whole = rebuild_new();
    if (!problem)
        problem = measure_log(history, whole);
    Time first_heard = problem ? 0 : rows_time(rows, 0, 0);
    if (!first_heard)
        return problem;

    for (size_t i = 0; i < whole->n_spans; i++) {
        if (whole->spans[i]->end == 0)
            continue;
        Event *first = NULL;
        size_t count = 0;
        problem = history_read(history, whole->spans[i], 1, &first, &count);
        if (problem || first->occurred_at <= first_heard + TIME_SLACK_MS)
            return problem;
    }
    return problem_new(409, "log_incomplete",
                       "The log has lost its beginning: it has nothing from %s or before.",
                       time_format(first_heard));
}

static const Problem *with_history(const Problem *(*work)(History *))
{
    History *history = history_open();
    Scope reading;
    scope_enter(&reading);
    const Problem *problem = work(history);
    problem = scope_leave_with(&reading, problem);
    history_close(history);
    return problem;
}

static const Problem *begin(Change *change, void *)
{
    if (!is_running(change_get(change, &rebuilds, LATEST))) {
        Rebuild *rebuild = rebuild_new();
        rebuild->started_at = change_now(change);
        change_put(change, &rebuilds, LATEST, rebuild);
        change_execute(change, SQL(model->erase));
    }
    change_schedule(change, &rebuild_job, LATEST, NULL, 0);
    return NULL;
}

const Problem *show_rebuild(Request *request)
{
    Rebuild *rebuild = NULL;
    const Problem *problem = store_read(&rebuilds, LATEST, (void *)&rebuild, NULL);
    return problem ? problem : reply(request, rebuild ? rebuild : rebuild_new());
}

const Problem *start_rebuild(Request *request)
{
    const Problem *problem = with_history(check_log);
    if (!problem)
        problem = store_run(begin, NULL);
    return problem ? problem : show_rebuild(request);
}

const Problem *rebuild_check_idle(void)
{
    Rebuild *rebuild = NULL;
    const Problem *problem = store_read(&rebuilds, LATEST, (void *)&rebuild, NULL);
    if (problem || !is_running(rebuild))
        return problem;
    return problem_new(503, "rebuilding", "These figures are being rebuilt from the event log.");
}

static const Problem *save_progress(Change *change, void *input)
{
    Rebuild *progress = input;
    const Rebuild *stored = change_get(change, &rebuilds, LATEST);
    /* A run that has lost its lease must not speak for a later rebuild. */
    if (!is_running(stored) || stored->started_at != progress->started_at)
        return problem_unavailable("Another run has finished this rebuild.");

    change_put(change, &rebuilds, LATEST, progress);
    if (!progress->ended_at)
        change_schedule(change, &rebuild_job, LATEST, NULL, 0);
    return NULL;
}

static const Problem *replay(Change *change, void *input)
{
    Event *event = input;
    for (const Subscription *each = model->subscriptions; each->topic; each++) {
        if (!text_equal(each->topic, event->topic) || !text_equal(each->type->name, event->type))
            continue;
        if (!trace_id_is_valid(event->id))
            return problem_new(422, "malformed_event", "The event has no valid id.");
        const Problem *problem =
            event->message ? NULL
                           : codec_from_protobuf(each->type, event->payload, &event->message);
        return problem ? problem : each->handle(change, event);
    }
    return NULL;
}

/* The database's refusal of one event fails its whole batch, so those that fail go again alone. */
static const Problem *replay_all(Event *events, size_t count, Rebuild *progress)
{
    Command *commands = NEW_ARRAY(Command, count);
    for (size_t i = 0; i < count; i++)
        commands[i] = (Command){replay, &events[i], scope_current()->trace, NULL};
    store_run_all(commands, count);

    for (Command *command = commands; command < commands + count; command++) {
        if (command->problem && !problem_is_transient(command->problem))
            store_run_all(command, 1);
        if (problem_is_transient(command->problem))
            return command->problem;
        progress->events_skipped += command->problem != NULL;
    }
    progress->events_read += (int64_t)count;
    return NULL;
}

static const Problem *replay_batch(History *history, LogSpan *span, Rebuild *progress)
{
    Scope batch;
    scope_enter(&batch);
    Event *events = NULL;
    size_t count = 0;
    const Problem *problem = history_read(history, span, BATCH_EVENTS, &events, &count);
    if (!problem)
        problem = replay_all(events, count, progress);
    if (!problem)
        span->next = events[count - 1].offset + 1;

    return scope_leave_with(&batch, problem);
}

static LogSpan *next_span(const Rebuild *progress)
{
    for (size_t i = 0; i < progress->n_spans; i++)
        if (progress->spans[i]->next < progress->spans[i]->end)
            return progress->spans[i];
    return NULL;
}

static const Problem *replay_slice(History *history)
{
    Rebuild *progress = NULL;
    const Problem *problem = store_read(&rebuilds, LATEST, (void *)&progress, NULL);
    if (problem || !is_running(progress))
        return problem;

    /* Measured after the erasure, the log holds every event whose effect was erased. */
    if (!progress->n_spans)
        problem = measure_log(history, progress);
    Deadline deadline = deadline_in(SLICE_MS);
    while (!problem && next_span(progress) && deadline_left(deadline) && !workers_stopping())
        problem = replay_batch(history, next_span(progress), progress);
    if (problem_is_transient(problem))
        return problem;

    progress->error = problem ? problem->detail : "";
    progress->ended_at = problem || !next_span(progress) ? time_now() : 0;
    return store_run(save_progress, progress);
}

static const Problem *run_rebuild(const Job *)
{
    return with_history(replay_slice);
}

const JobKind rebuild_job = {.name = "rebuild", .run = run_rebuild};
