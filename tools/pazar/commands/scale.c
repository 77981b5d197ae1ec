#include "tools/pazar/command.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/supervisor.h"

static const Problem *plan(const char *service, const char *typed_count)
{
    if (!home_manifest(service) || !*processes_named(service))
        return problem_in_usage("This stack runs no service \"%s\". Servers cannot be scaled.",
                                service);

    int64_t count;
    if (!text_to_integer(typed_count, &count) || count < 1 || count > PORT_COUNT)
        return problem_in_usage("COUNT must be a whole number from 1 to %d. For none, use "
                                "`pazar stop %s`.",
                                PORT_COUNT - PORT_FIRST_REPLICA, service);

    const Problem *problem = supervisor_require();
    if (!problem)
        problem = switch_settle();
    if (!problem)
        problem = service_set_replicas(service, (int)count);
    if (!problem)
        problem = processes_check_ports(processes_named(service));
    return problem ? problem : home_save();
}

static size_t count_of(const char *service)
{
    size_t count = 0;
    for (const Process **replica = processes_named(service); *replica; replica++)
        count++;
    return count;
}

/* A replica gets requests only once it is ready, and stops only once it gets no more. */
static const Problem *scale(char **arguments)
{
    const char *service = arguments[0];
    size_t before = count_of(service);
    const Problem *problem = plan(service, arguments[1]);
    if (!problem)
        problem = supervisor_prepare();
    if (!problem)
        problem = processes_start(processes_named(service));
    if (!problem)
        problem = gateway_reload();
    if (!problem && count_of(service) < before)
        problem = gateway_wait_for_old_requests();
    return problem ? problem : processes_stop_others(processes_all());
}

const Command scale_command = {
    .name = "scale",
    .arguments = "SERVICE COUNT",
    .summary = "Run this many replicas of a service",
    .min_arguments = 2,
    .max_arguments = 2,
    .locks_home = true,
    .run = scale,
};
