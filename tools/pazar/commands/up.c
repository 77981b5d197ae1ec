#include <stdio.h>
#include <unistd.h>

#include "tools/pazar/catalog/admin.h"
#include "tools/pazar/command.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/release.h"
#include "tools/pazar/stack/seed.h"
#include "tools/pazar/stack/supervisor.h"

enum {
    LOWEST_PORT = 1024,
    HIGHEST_PORT = 65536 - PORT_COUNT,
    NOT_GIVEN = G_MININT,
};

static int port = NOT_GIVEN;
static gboolean empty;
static char *only;

static const GOptionEntry options[] = {
    {"port", 0, 0, G_OPTION_ARG_INT, &port,
     "Use loopback ports N to N+99 (default: the home's last, or 8400)", "N"},
    {"empty", 0, 0, G_OPTION_ARG_NONE, &empty, "Leave the demo shop out of a new home", NULL},
    {"only", 0, 0, G_OPTION_ARG_STRING, (void *)&only,
     "Run just these services, and the servers that they need", "A,B"},
    {0},
};

static const Problem *check_programs(void)
{
    for (const Process **process = processes_all(); *process; process++) {
        const char *program = process_program(*process);
        if (program && access(program, X_OK) != 0)
            return problem_failed("%s is missing. Run `make`, or leave it out with --only.",
                                  program);
    }
    return NULL;
}

/* Decides what is to run, and saves that only if it can. */
static const Problem *plan(void)
{
    if (home.in_containers)
        return problem_failed("Docker Compose runs this home: use `docker compose up`.");

    bool is_running = supervisor_is_running();
    if (is_running && port != NOT_GIVEN && port != home.port)
        return problem_failed("This home runs on port %d. To move it, `pazar down` first.",
                              home.port);

    if (!home.port || empty)
        seed_set_wanted(!empty);
    if (port != NOT_GIVEN || !home.port)
        home.port = port == NOT_GIVEN ? DEFAULT_PORT : port;
    home_keep_environment(is_running);

    const Problem *problem = services_choose(list_from(only, ","));
    if (!problem)
        problem = check_programs();
    if (!problem)
        problem = processes_check_ports(processes_all());
    return problem ? problem : home_save();
}

static const Problem *start_processes(void)
{
    print_progress("Starting the stack in %s", home.path);
    for (const Manifest **service = services_chosen(); *service; service++) {
        const char *name = (*service)->name;
        if (release_id(name))
            print_progress("  %s keeps its deployed binary, until `pazar deploy %s --build`.", name,
                           name);
    }
    const Problem *problem = supervisor_prepare();
    if (!problem)
        problem = processes_stop_others(processes_all());
    return problem ? problem : processes_start(processes_all());
}

static const Problem *up(char **arguments)
{
    (void)arguments;
    if (port != NOT_GIVEN && (port < LOWEST_PORT || port > HIGHEST_PORT))
        return problem_in_usage("--port must be from %d to %d.", LOWEST_PORT, HIGHEST_PORT);

    const Problem *problem = home_create();
    if (!problem)
        problem = switch_settle();
    if (!problem)
        problem = plan();
    if (!problem)
        problem = start_processes();
    if (!problem)
        problem = seed_if_wanted();
    if (problem)
        return problem;

    catalog_wait_for_index();
    if (json_wanted)
        print_json(json_pack("{s:s}", "url", home_gateway_url()));
    else
        printf("Pazar is up at %s\n", home_gateway_url());
    return NULL;
}

const Command up_command = {
    .name = "up",
    .summary = "Start the whole stack in the background, and return when it is ready",
    .options = options,
    .needs_no_home = true,
    .run = up,
};
