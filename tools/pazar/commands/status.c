#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/supervisor.h"

static json_t *describe(const Process *process, ProcessState state)
{
    Health health = state.pid ? process_health(process) : (Health){0};
    const char *word = "stopped";
    if (health.ready)
        word = "ready";
    else if (text_equal(state.state, "STOPPING"))
        word = "stopping";
    else if (state.pid)
        word = "not ready";
    else if (!text_equal(state.state, "STOPPED"))
        word = "restarting";

    json_t *row =
        json_pack("{s:s, s:s, s:o, s:b, s:s, s:i}", "name", process->name, "instance",
                  process->instance, "pid", state.pid ? json_integer(state.pid) : json_null(),
                  "ready", health.ready, "state", word, "port", home.port + process->port);
    if (process->service)
        json_object_set_new(row, "consuming", json_boolean(health.consuming));
    return row;
}

static void print_rows(const json_t *rows)
{
    Table table = {0};
    TABLE_ROW(&table, "NAME", "PID", "PORT", "STATE");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        bool is_deaf = json_is_true(json_object_get(row, "ready")) &&
                       json_is_false(json_object_get(row, "consuming"));
        TABLE_ROW(&table, json_text(row, "instance"), text_or(json_text(row, "pid"), "-"),
                  json_text(row, "port"),
                  is_deaf ? "ready, but not consuming" : json_text(row, "state"));
    }
    print_table(&table);
}

static const Problem *status(char **arguments)
{
    (void)arguments;
    const ProcessState *states = NULL;
    const Problem *problem = supervisor_is_running() ? supervisor_states(&states) : NULL;
    if (problem)
        return problem;

    json_t *rows = json_array();
    for (const Process **process = processes_all(); *process; process++)
        json_array_append_new(rows, describe(*process, state_of(states, (*process)->instance)));

    if (json_wanted)
        print_json(rows);
    else
        print_rows(rows);
    return NULL;
}

const Command status_command = {
    .name = "status",
    .summary = "List each replica and server, with its process id and whether it is ready",
    .run = status,
};
