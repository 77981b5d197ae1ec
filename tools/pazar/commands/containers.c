/* The two steps before containers can serve, which `pazar up` does by itself on one machine. */
#include "tools/pazar/containers.h"
#include "common/runtime/task.h"
#include "tools/pazar/command.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/seed.h"

static char *resolver;
static char *domain;

static const GOptionEntry options[] = {
    {"resolver", 0, 0, G_OPTION_ARG_STRING, (void *)&resolver,
     "The name server that the gateway asks (default: the first in /etc/resolv.conf)", "ADDRESS"},
    {"domain", 0, 0, G_OPTION_ARG_STRING, (void *)&domain,
     "The domain of the services' names, such as pazar.svc.cluster.local", "DOMAIN"},
    {0},
};

static const Problem *seed(void)
{
    const Problem *problem = home_open(true);
    if (problem)
        return problem;

    Deadline deadline = deadline_in(5 * MINUTES);
    for (const Process **process = processes_all(); *process; process++) {
        bool speaks_http = (*process)->service || text_equal((*process)->name, "gateway");
        for (; speaks_http && !process_health(*process).consuming; task_sleep(200))
            if (!deadline_left(deadline))
                return problem_failed("%s did not become ready.", (*process)->name);
    }
    return seed_if_wanted();
}

static const Problem *containers(char **arguments)
{
    if (text_equal(arguments[0], "configure"))
        return containers_configure(resolver, domain);
    if (text_equal(arguments[0], "seed"))
        return seed();
    return problem_in_usage("Usage: pazar containers configure|seed");
}

const Command containers_command = {
    .name = "containers",
    .arguments = "configure|seed",
    .summary = "For Compose and Kubernetes: write the settings, or fill the demo shop",
    .options = options,
    .min_arguments = 1,
    .max_arguments = 1,
    .needs_no_home = true,
    .run = containers,
};
