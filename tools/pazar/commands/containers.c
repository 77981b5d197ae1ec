/* The two steps of compose.yaml that `pazar up` does by itself on one machine. */
#include "common/runtime/task.h"
#include "tools/pazar/command.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/probe.h"
#include "tools/pazar/stack/seed.h"

static const Problem *configure(void)
{
    const Problem *problem = home_create();
    if (problem)
        return problem;
    if (home.port && !home.in_containers)
        return problem_failed("%s belongs to `pazar up`. Containers need their own home.",
                              home.path);

    if (!home.port)
        seed_set_wanted(true);
    home.port = DEFAULT_PORT;
    home.in_containers = true;
    home_keep_environment(false);
    problem = services_choose(list_from("", ","));
    for (const Process **process = processes_all(); *process && !problem; process++)
        problem = process_configure(*process, NULL);
    return problem ? problem : home_save();
}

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
        return configure();
    if (text_equal(arguments[0], "seed"))
        return seed();
    return problem_in_usage("Usage: pazar containers configure|seed");
}

const Command containers_command = {
    .name = "containers",
    .arguments = "configure|seed",
    .summary = "For compose.yaml: write the containers' settings, or fill the demo shop",
    .min_arguments = 1,
    .max_arguments = 1,
    .needs_no_home = true,
    .run = containers,
};
