#include "tools/pazar/stack/control.h"

#include <string.h>

#include "common/runtime/task.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/supervisor.h"

#define PATIENCE (5 * MINUTES)

enum {
    POLL_MS = 100,
    /* One early exit may be a leftover of the run before, such as a lock about to be freed. */
    MOST_STARTS = 3,
};

static bool is_stopped(ProcessState state)
{
    return !state.pid && !text_equal(state.state, "BACKOFF");
}

const Problem *processes_check_ports(const Process **processes)
{
    const ProcessState *states = NULL;
    const Problem *problem = supervisor_is_running()
                                 ? supervisor_states(&states)
                                 : ports_check_free(PORT_SUPERVISOR, 1, "supervisor");
    for (; *processes && !problem; processes++) {
        const Process *process = *processes;
        if (text_equal(state_of(states, process->instance).state, "STOPPED"))
            problem = ports_check_free(process->port, process->n_ports, process->instance);
    }
    return problem;
}

static const Problem *wait_until_stopped(const char *instance)
{
    for (Deadline deadline = deadline_in(PATIENCE); deadline_left(deadline); task_sleep(20)) {
        const ProcessState *states;
        const Problem *problem = supervisor_states(&states);
        if (problem || is_stopped(state_of(states, instance)))
            return problem;
    }
    return problem_failed("%s did not stop.", instance);
}

static const Problem *stop_together(const char **instances, size_t count)
{
    const Problem *problem = NULL;
    for (size_t i = 0; i < count && !problem; i++)
        problem = supervisor_stop(instances[i]);
    for (size_t i = 0; i < count && !problem; i++)
        problem = wait_until_stopped(instances[i]);
    return problem;
}

/* Stops those in the list, or those not in it. Only a replica's name ends in a number. */
static const Problem *stop_where(const Process **processes, bool listed)
{
    const ProcessState *states;
    const Problem *problem = supervisor_states(&states);
    if (problem)
        return problem;

    const char **replicas = NULL, **servers = NULL;
    size_t n_replicas = 0, n_servers = 0;
    for (; states->instance; states++) {
        const char *instance = states->instance;
        if (processes_have(processes, instance) != listed)
            continue;
        if (g_ascii_isdigit(instance[strlen(instance) - 1]))
            PUSH(replicas, n_replicas, instance);
        else
            PUSH(servers, n_servers, instance);
    }
    problem = stop_together(replicas, n_replicas);
    return problem ? problem : stop_together(servers, n_servers);
}

const Problem *processes_stop(const Process **processes)
{
    return stop_where(processes, true);
}

const Problem *processes_stop_others(const Process **kept)
{
    return stop_where(kept, false);
}

/* Starts it unless it runs as it is now configured. */
static const Problem *launch(const Process *process)
{
    bool changed = false;
    const ProcessState *states = NULL;
    const Problem *problem = process_configure(process, &changed);
    if (!problem)
        problem = supervisor_states(&states);
    if (problem)
        return problem;

    ProcessState state = state_of(states, process->instance);
    if (state.pid && !changed && !text_equal(state.state, "STOPPING"))
        return NULL;

    if (!is_stopped(state))
        problem = stop_together(&state.instance, 1);
    return problem ? problem : supervisor_start(process->instance);
}

const Problem *process_problem(const Process *process, const char *what)
{
    const char *log = process_log(process);
    return problem_failed("%s %s. The end of %s:\n%s", process->instance, what, log,
                          file_tail(log, 12));
}

static const Problem *wait_until_ready(const Process *process, bool consuming, double since)
{
    int64_t started_at = 0;
    int starts = 0;
    for (Deadline deadline = deadline_in(PATIENCE); deadline_left(deadline); task_sleep(POLL_MS)) {
        const ProcessState *states;
        const Problem *problem = supervisor_states(&states);
        if (problem)
            return problem;

        ProcessState state = state_of(states, process->instance);
        starts += state.started_at != started_at;
        started_at = state.started_at;
        if (starts >= MOST_STARTS && !state.pid)
            return process_problem(process, "keeps exiting");

        Health health = state.pid ? process_health(process) : (Health){0};
        if (health.ready && (health.consuming || !consuming)) {
            print_progress("  %-16s ready after %.1f s", process->instance, stopwatch() - since);
            return NULL;
        }
    }
    return process_problem(process, "did not become ready");
}

static const Problem *create_databases(void)
{
    const char *psql = text_format("%s/env/bin/psql", home.dependencies);
    return program_run(home.path, (const char *[]){"sh", "run/databases.sh", psql, NULL});
}

/* Services wait for their stores, but are started beside Kafka, which they can do without. */
static const Problem *start_servers(const Process **processes, double since)
{
    const Problem *problem = NULL;
    for (const Process **server = processes; *server && !problem; server++)
        if (!(*server)->service)
            problem = launch(*server);

    for (const Process **server = processes; *server && !problem; server++)
        if (!(*server)->service && !text_equal((*server)->name, "kafka"))
            problem = wait_until_ready(*server, false, since);

    if (!problem && processes_have(processes, "postgres"))
        problem = create_databases();
    return problem;
}

static const Problem *wait_for_services(const Process **processes, double since)
{
    const ProcessState *states;
    const Problem *problem = supervisor_states(&states);
    if (problem)
        return problem;

    bool kafka_runs = state_of(states, "kafka").pid != 0;
    if (processes_have(processes, "kafka")) {
        problem = wait_until_ready(*processes_named("kafka"), false, since);
        kafka_runs = true;
    }
    for (; *processes && !problem; processes++)
        if ((*processes)->service)
            problem = wait_until_ready(*processes, kafka_runs, since);
    return problem;
}

const Problem *processes_start(const Process **processes)
{
    settings_warn_of_unknown(processes);
    double since = stopwatch();
    const Problem *problem = start_servers(processes, since);
    for (const Process **replica = processes; *replica && !problem; replica++)
        if ((*replica)->service)
            problem = launch(*replica);
    return problem ? problem : wait_for_services(processes, since);
}
