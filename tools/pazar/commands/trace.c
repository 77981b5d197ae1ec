#include "common/runtime/task.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/timeline.h"

enum {
    POLL_MS = 150,
    DEFAULT_PATIENCE_MS = 2 * SECONDS,
};

static gboolean reveals;
static gboolean shows_all;
static int wait_seconds = -1;

static const GOptionEntry options[] = {
    {"reveal", 0, 0, G_OPTION_ARG_NONE, &reveals, "Show personal data, and whole payloads", NULL},
    {"full", 0, 0, G_OPTION_ARG_NONE, &shows_all, "Show whole payloads", NULL},
    {"wait", 0, 0, G_OPTION_ARG_INT, &wait_seconds,
     "How long to wait for work in flight (default: 2, and 0 if something is down)", "SECONDS"},
    {0},
};

static bool is_worth_asking_again(const json_t *report)
{
    bool has_trouble = json_array_size(json_object_get(report, "warnings")) > 0;
    return !json_is_true(json_object_get(report, "settled")) && (wait_seconds >= 0 || !has_trouble);
}

static const Problem *trace(char **arguments)
{
    const char *id = g_strstrip(arguments[0]);
    if (text_is_empty(id) || !g_utf8_validate(id, -1, NULL))
        return problem_in_usage("Give an order's id or number, a correlation id or an event id.");

    const char *path = text_format("/admin/v1/traces/%s%s", text_for_url(id + (*id == '#')),
                                   reveals ? "?reveal=true" : "");
    Deadline deadline =
        deadline_in(wait_seconds >= 0 ? wait_seconds * SECONDS : DEFAULT_PATIENCE_MS);
    json_t *report = NULL;
    const Problem *problem = staff_call("GET", path, NULL, &report);
    while (!problem && is_worth_asking_again(report) && deadline_left(deadline)) {
        task_sleep(POLL_MS);
        problem = staff_call("GET", path, NULL, &report);
    }
    if (problem)
        return problem;

    if (json_wanted)
        print_json(report);
    else
        print_timeline(report, reveals || shows_all);
    return NULL;
}

const Command trace_command = {
    .name = "trace",
    .arguments = "ID",
    .summary = "Show what became of an order, by its id or number, a correlation id or an event id",
    .min_arguments = 1,
    .max_arguments = 1,
    .options = options,
    .run = trace,
};
