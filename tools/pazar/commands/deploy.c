#include "common/base/settings.h"
#include "tools/pazar/command.h"
#include "tools/pazar/deploy/fit.h"
#include "tools/pazar/deploy/freeze.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/print.h"

static gboolean force;
static gboolean build;
static char *timeout;

static const GOptionEntry options[] = {
    {"force", 0, 0, G_OPTION_ARG_NONE, &force,
     "Deploy although a major campaign is near, or the campaigns cannot be read", NULL},
    {"build", 0, 0, G_OPTION_ARG_NONE, &build,
     "In place of BINARY: run the build's own binary again, and follow `make`", NULL},
    {"timeout", 0, 0, G_OPTION_ARG_STRING, (void *)&timeout,
     "How long the new replicas may take to migrate and become ready (default: 60s)", "TIME"},
    {0},
};

static const Problem *respect_freeze(Switch *plan)
{
    const Problem *freeze = freeze_check();
    if (!freeze)
        return NULL;
    if (!force)
        return problem_failed("%s --force deploys all the same.", freeze->detail);

    print_progress("Warning: %s Going on, as forced.", freeze->detail);
    plan->forced_past = freeze->detail;
    return NULL;
}

static const Problem *choose_binaries(Switch *plan, const char *path)
{
    const char *service = plan->service;
    const Problem *problem =
        binary_take(service, build ? release_program(service, NULL) : path, &plan->green);
    plan->green.is_the_builds = build;
    if (problem)
        return problem;

    problem = binary_in_service(service, &plan->blue);
    if (problem)
        return problem_failed("The running %s cannot be kept for a rollback. %s", service,
                              problem->detail);
    problem = binary_check_fit(&plan->green, &plan->blue);
    return problem ? problem_failed("This binary cannot be deployed. %s", problem->detail) : NULL;
}

static const Problem *deploy(char **arguments)
{
    Switch plan = {.service = arguments[0]};
    if (build == (arguments[1] != NULL))
        return problem_in_usage(
            "Usage: pazar deploy SERVICE BINARY, or pazar deploy SERVICE --build");
    if (!duration_parse(text_or(timeout, "60s"), &plan.patience_ms) || plan.patience_ms <= 0)
        return problem_in_usage("--timeout takes a time such as 90s or 10m.");

    const Problem *problem = switch_prepare(plan.service);
    if (problem)
        return problem;

    problem = choose_binaries(&plan, arguments[1]);
    if (!problem)
        problem = respect_freeze(&plan);
    if (!problem)
        return switch_run(&plan);
    binaries_prune(plan.service);
    return problem;
}

const Command deploy_command = {
    .name = "deploy",
    .arguments = "SERVICE BINARY",
    .summary = "Start a new binary beside the old, move the traffic to it, and drain the old",
    .min_arguments = 1,
    .max_arguments = 2,
    .options = options,
    .locks_home = true,
    .run = deploy,
};
