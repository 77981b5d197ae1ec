#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/release.h"
#include "tools/pazar/stack/supervisor.h"

static json_t *describe(const Process *process, ProcessState state)
{
    Health health = state.pid ? process_health(process) : (Health){0};
    const char *word = "stopped";
    if (health.standby)
        word = "standing by";
    else if (health.ready)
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
    if (!process->service)
        return row;

    json_object_update(row, json_pack("{s:b, s:s, s:s}", "consuming", health.consuming, "version",
                                      text_or(health.version, process->service->version), "binary",
                                      text_or(release_id(process->name), "build")));
    return row;
}

/* The state does not say which binary such a replica has. */
static json_t *describe_other_side(const Process *replica, ProcessState state)
{
    json_t *row = describe(replica, state);
    Health health = process_health(replica);
    json_object_update(row, json_pack("{s:s, s:s?, s:n}", "state",
                                      health.standby ? "standing by" : "switching", "version",
                                      health.version, "binary"));
    return row;
}

static void print_rows(const json_t *rows)
{
    Table table = {0};
    TABLE_ROW(&table, "NAME", "PID", "PORT", "VERSION", "BINARY", "STATE");
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *row = json_array_get(rows, i);
        bool is_deaf = text_equal(json_text(row, "state"), "ready") &&
                       json_is_false(json_object_get(row, "consuming"));
        TABLE_ROW(&table, json_text(row, "instance"), text_or(json_text(row, "pid"), "-"),
                  json_text(row, "port"), text_or(json_text(row, "version"), "-"),
                  text_or(json_text(row, "binary"), "-"),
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
    for (const Process **replica = processes_other_side(); *replica; replica++) {
        ProcessState state = state_of(states, (*replica)->instance);
        if (state.pid)
            json_array_append_new(rows, describe_other_side(*replica, state));
    }

    if (json_wanted)
        print_json(rows);
    else
        print_rows(rows);
    return NULL;
}

const Command status_command = {
    .name = "status",
    .summary = "List each replica and server, with its process id, version and whether it is ready",
    .run = status,
};
