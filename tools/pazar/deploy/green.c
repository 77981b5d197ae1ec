#include "tools/pazar/deploy/green.h"

#include <signal.h>
#include <unistd.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/probe.h"

enum {
    POLL_MS = 50
};

static volatile sig_atomic_t is_interrupted;

static void note_interruption(int)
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

static const Problem *start_in_standby(const Green *green)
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
    return problem;
}

/* A server that is stopped is not green's fault, and a rollback waits for as little as it can. */
static bool must_reach(const Green *green, const char *server)
{
    return !green->plan->is_rollback && state_of(green->started, server).pid;
}

/* What the replica has yet to do, or NULL. */
static const char *shortfall_of(const Green *green, Health health, bool in_standby)
{
    if (!health.ready || health.standby != in_standby)
        return "become ready";
    if (health.lacks_redis && must_reach(green, "redis"))
        return "reach Redis";
    if (!health.consuming && must_reach(green, "kafka"))
        return in_standby ? "reach Kafka" : "begin to consume";
    return NULL;
}

static const Problem *wait_for_replica(const Green *green, const Process *replica, bool in_standby)
{
    for (;; task_sleep(POLL_MS)) {
        const char *shortfall = shortfall_of(green, process_health(replica), in_standby);
        const ProcessState *states = NULL;
        const Problem *problem = supervisor_states(&states);
        if (in_standby && is_interrupted)
            return problem_failed("Interrupted.");
        if (problem)
            return problem;

        int64_t pid = state_of(states, replica->instance).pid;
        if (!pid || pid != state_of(green->started, replica->instance).pid)
            return process_problem(replica, "exited");
        if (!shortfall)
            return NULL;
        if (!deadline_left(green->deadline))
            return process_problem(replica, text_format("did not %s in time", shortfall));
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

const Problem *green_bring_up(const Switch *plan, Green *green)
{
    *green = (Green){.plan = plan,
                     .replicas = processes_named(plan->service),
                     .deadline = deadline_in(plan->patience_ms)};
    const Problem *problem = start_in_standby(green);
    if (!problem)
        problem = supervisor_states(&green->started);
    if (!problem)
        problem = wait_for_all(green, true);
    if (!problem)
        problem = warm_all(green);
    /* One may have exited while the others were waited for. */
    return problem ? problem : wait_for_all(green, true);
}

const Problem *green_release(Green *green)
{
    green->deadline = deadline_in(green->plan->patience_ms);
    unlink(process_standby_file(*green->replicas));
    return wait_for_all(green, false);
}

void green_release_late(const char *service)
{
    Deadline deadline = deadline_in(30 * SECONDS);
    for (const Process **replica = processes_named(service); *replica; replica++) {
        unlink(process_standby_file(*replica));
        while (process_health(*replica).standby && deadline_left(deadline))
            task_sleep(POLL_MS);
    }
}
