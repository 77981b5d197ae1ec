/*
 * A command is one file, commands/NAME.c, that defines `const Command NAME_command`. The build
 * collects them into `commands`. A command runs in a task, so it may wait and frees nothing.
 */
#pragma once

#include <glib.h>

#include "common/base/problem.h"
#include "common/base/scope.h"

typedef struct Command {
    const char *name;
    /* For the help, such as "NAME COUNT". */
    const char *arguments;
    const char *summary;
    int min_arguments;
    int max_arguments;
    /* Besides --home and --json. Ends with {0}; may be NULL. */
    const GOptionEntry *options;
    /* Unless this is set, the home has been opened before `run`. */
    bool needs_no_home;
    /* Set it to start or stop processes: such commands take turns. */
    bool locks_home;
    /* `arguments` ends with NULL. A problem is printed, and the exit status is then not 0. */
    const Problem *(*run)(char **arguments);
} Command;

/* In order of name, ending with NULL. */
extern const Command *const commands[];

/* A mistake on the command line, which exits with 2. */
#define problem_in_usage(...) problem_new(400, "usage", __VA_ARGS__)

/* Any other failure of the command's own, which exits with 1. */
#define problem_failed(...) problem_new(500, "failed", __VA_ARGS__)
