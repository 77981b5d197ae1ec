#include "tools/pazar/command.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/supervisor.h"

static const Problem *stop(char **arguments)
{
    const Process **processes;
    const Problem *problem = processes_find(arguments[0], &processes);
    if (!problem)
        problem = supervisor_require();
    if (!problem)
        problem = switch_settle();
    return problem ? problem : processes_stop(processes);
}

const Command stop_command = {
    .name = "stop",
    .arguments = "NAME",
    .summary = "Stop a service, replica or server until `start` or `up`",
    .min_arguments = 1,
    .max_arguments = 1,
    .locks_home = true,
    .run = stop,
};
