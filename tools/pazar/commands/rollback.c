#include "tools/pazar/command.h"
#include "tools/pazar/deploy/fit.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/stack/process.h"

static const Problem *rollback(char **arguments)
{
    Switch plan = {.service = arguments[0], .is_rollback = true, .patience_ms = 1 * MINUTES};
    const Problem *problem = switch_prepare(plan.service);
    if (!problem)
        problem = binary_before(plan.service, &plan.green);
    if (!problem)
        problem = manifest_check_fit(plan.green.manifest);
    if (problem)
        return problem;

    /* The binary that is left may be broken, so nothing is asked of it. */
    plan.blue.id = release_id(plan.service);
    plan.blue.manifest = (*processes_named(plan.service))->service;
    return switch_run(&plan);
}

const Command rollback_command = {
    .name = "rollback",
    .arguments = "SERVICE",
    .summary = "Go back to the binary before the last deploy; allowed at any time",
    .min_arguments = 1,
    .max_arguments = 1,
    .locks_home = true,
    .run = rollback,
};
