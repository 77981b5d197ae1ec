#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/control.h"
#include "tools/pazar/stack/supervisor.h"

static const Problem *down(char **arguments)
{
    (void)arguments;
    if (!file_exists(home_file("state.ini"))) {
        print_progress("There is no stack in %s.", home.path);
        return NULL;
    }

    const Problem *problem = home_open(true);
    if (!problem && supervisor_is_running()) {
        problem = processes_stop_others((const Process *[]){NULL});
        if (!problem)
            problem = supervisor_shut_down();
    }
    if (!problem)
        print_progress("The stack is down. Its data is kept in %s.", home.path);
    return problem;
}

const Command down_command = {
    .name = "down",
    .summary = "Stop the stack, and keep its data",
    .needs_no_home = true,
    .run = down,
};
