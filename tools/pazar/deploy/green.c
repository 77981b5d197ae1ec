#include "tools/pazar/deploy/green.h"

#include <signal.h>
#include <unistd.h>

#include "common/runtime/task.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/supervisor.h"

enum {
    POLL_MS = 50
};

typedef struct Green {
    const Switch *plan;
    const Process **replicas;
    /* As they were just after the start. A replica whose pid changes has exited. */
    const ProcessState *started;
    bool needs_kafka;
} Green;

static volatile sig_atomic_t is_interrupted;

static void note_interruption(G_GNUC_UNUSED int number)
{
    is_interrupted = true;
}

void green_catch_interruptions(void)
{
    const int numbers[] = {SIGINT, SIGTERM, SIGHUP};
    const struct sigaction action = {.sa_handler = note_interruption, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(numbers); i++)
        sigaction(numbers[i], &action, NULL);
}

static const Problem *start_in_standby(Green *green)
{
    const Problem *problem = processes_check_ports(green->replicas);
    if (!problem)
        problem = file_write(process_standby_file(*green->replicas), "", NULL);
    if (!problem)
        problem = supervisor_prepare();
    for (const Process **replica = green->replicas; *replica && !problem; replica++) {
        print_progress("  %-16s starts in standby", (*replica)->instance);
        problem = process_configure(*replica, NULL);
        if (!problem)
            problem = supervisor_start((*replica)->instance);
    }
    return problem ? problem : supervisor_states(&green->started);
}

static const Problem *wait_for_replica(const Green *green, const Process *replica, bool in_standby)
{
    Deadline deadline = deadline_in(green->plan->patience_ms);
    for (;; task_sleep(POLL_MS)) {
        if (is_interrupted)
            return problem_failed("Interrupted.");

        Health health = process_health(replica);
        const ProcessState *states = NULL;
        const Problem *problem = supervisor_states(&states);
        if (problem)
            return problem;

        int64_t pid = state_of(states, replica->instance).pid;
        if (!pid || pid != state_of(green->started, replica->instance).pid)
            return process_problem(replica, "exited");
        if (health.ready && health.standby == in_standby &&
            (health.consuming || !green->needs_kafka))
            return NULL;
        if (!deadline_left(deadline))
            return process_problem(replica, health.ready ? "did not begin to consume in time"
                                                         : "did not become ready in time");
    }
}

static const Problem *wait_for_all(const Green *green, bool in_standby)
{
    const Problem *problem = NULL;
    for (const Process **replica = green->replicas; *replica && !problem; replica++)
        problem = wait_for_replica(green, *replica, in_standby);
    return problem;
}

static const Problem *warm_replica(const Green *green, const Process *replica)
{
    for (const char **path = green->plan->green.warm; *path; path++) {
        const Problem *problem = replica_call(replica, "POST", *path, json_object(), NULL);
        if (problem)
            return problem_failed("%s was not warmed: %s", replica->instance, problem->detail);
        print_progress("  %-16s is warm", replica->instance);
    }
    return NULL;
}

static const Problem *warm_all(const Green *green)
{
    const Problem *problem = NULL;
    for (const Process **replica = green->replicas; *replica && !problem; replica++)
        problem = warm_replica(green, *replica);
    if (!problem || !green->plan->is_rollback)
        return problem;
    print_progress("Warning: %s", problem->detail);
    return NULL;
}

const Problem *green_bring_up(const Switch *plan)
{
    Green green = {.plan = plan, .replicas = processes_named(plan->service)};
    const Problem *problem = start_in_standby(&green);
    green.needs_kafka = !plan->is_rollback && state_of(green.started, "kafka").pid;
    if (!problem)
        problem = wait_for_all(&green, true);
    if (!problem)
        problem = warm_all(&green);
    /* One may have exited while the others were waited for. */
    if (!problem)
        problem = wait_for_all(&green, true);
    if (problem)
        return problem;

    print_progress("Green is ready. Switching.");
    unlink(process_standby_file(*green.replicas));
    return wait_for_all(&green, false);
}
