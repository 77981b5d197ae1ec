#include "tools/pazar/command.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/supervisor.h"

static const Problem *start(char **arguments)
{
    const Process **processes;
    const Problem *problem = processes_find(arguments[0], &processes);
    if (!problem)
        problem = supervisor_require();
    if (!problem)
        problem = switch_settle();
    if (!problem)
        problem = processes_check_ports(processes);
    return problem ? problem : processes_start(processes);
}

const Command start_command = {
    .name = "start",
    .arguments = "NAME",
    .summary = "Start a service, replica or server; restart it if its settings have changed",
    .min_arguments = 1,
    .max_arguments = 1,
    .locks_home = true,
    .run = start,
};
