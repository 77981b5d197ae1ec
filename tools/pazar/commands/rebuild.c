#include <stdio.h>

#include "common/runtime/task.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

#define PATH "/internal/rebuild"
#define POLL_MS 100
#define PROGRESS_EVERY_MS (10 * SECONDS)
/* Long enough for a replica that has died to be started again. */
#define PATIENCE_MS (1 * MINUTES)

static const Problem *start(const char *service, json_t **progress)
{
    const Process **replicas = NULL;
    const Problem *problem = processes_find(service, &replicas);
    if (problem)
        return problem;
    if (!replicas[0]->service)
        return problem_failed("%s is a server, and has no read model.", service);

    problem = service_call(service, "POST", PATH, NULL, progress);
    if (problem && problem->status == 404)
        return problem_failed("%s cannot be rebuilt: the event log does not hold all of its "
                              "state, or replaying it would have effects outside.",
                              service);
    if (problem && problem->status == 409)
        return problem_failed("%s Nothing was changed.", problem->detail);
    return problem;
}

static const Problem *wait_for_end(const char *service, json_t **progress)
{
    Deadline next_word = deadline_in(PROGRESS_EVERY_MS);
    Deadline patience = deadline_in(PATIENCE_MS);
    while (!json_object_get(*progress, "ended_at")) {
        task_sleep(POLL_MS);
        json_t *latest = NULL;
        const Problem *problem = service_call(service, "GET", PATH, NULL, &latest);
        if (problem && !deadline_left(patience))
            return problem_failed("%s The rebuild goes on when it is back.", problem->detail);
        if (problem)
            continue;

        *progress = latest;
        patience = deadline_in(PATIENCE_MS);
        if (!deadline_left(next_word)) {
            print_progress("Events read so far: %s.", json_text(latest, "events_read"));
            next_word = deadline_in(PROGRESS_EVERY_MS);
        }
    }
    return NULL;
}

static const Problem *rebuild(char **arguments)
{
    const char *service = arguments[0];
    json_t *progress = NULL;
    const Problem *problem = start(service, &progress);
    if (!problem)
        problem = wait_for_end(service, &progress);
    if (problem)
        return problem;
    if (json_object_get(progress, "error"))
        return problem_failed("%s is incomplete: %s", service, json_text(progress, "error"));

    json_object_del(progress, "spans");
    if (json_wanted)
        print_json(progress);
    else
        printf("Rebuilt %s. Events read: %s, of which skipped as malformed: %s.\n", service,
               json_text(progress, "events_read"), json_text(progress, "events_skipped"));
    return NULL;
}

const Command rebuild_command = {
    .name = "rebuild",
    .arguments = "SERVICE",
    .summary = "Make a service's read model anew from the event log",
    .min_arguments = 1,
    .max_arguments = 1,
    .run = rebuild,
};
