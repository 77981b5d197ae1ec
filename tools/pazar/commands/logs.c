#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/process.h"

static int n_lines = 50;
static gboolean follow;

static const GOptionEntry options[] = {
    {"lines", 'n', 0, G_OPTION_ARG_INT, &n_lines, "How many of each log's last lines (50)", "N"},
    {"follow", 'f', 0, G_OPTION_ARG_NONE, &follow, "Keep printing new lines", NULL},
    {0},
};

static void print_as_json(const Process **processes)
{
    json_t *logs = json_object();
    for (; *processes; processes++) {
        json_t *lines = json_array();
        for (char **line = list_from(file_tail(process_log(*processes), n_lines), "\n"); *line;
             line++) {
            g_autofree char *text = g_utf8_make_valid(*line, -1);
            json_t *entry = json_loads(text, 0, NULL);
            json_array_append_new(lines, entry ? entry : json_string(text));
        }
        json_object_set_new(logs, (*processes)->instance, lines);
    }
    print_json(logs);
}

static const Problem *run_tail(const Process **processes)
{
    const char **words = NULL;
    size_t count = 0;
    PUSH(words, count, "tail");
    PUSH(words, count, text_format("-n%d", n_lines));
    if (follow)
        PUSH(words, count, "-F");
    for (; *processes; processes++)
        PUSH(words, count, text_format("%s.log", (*processes)->instance));
    PUSH(words, count, NULL);

    if (chdir(home_file("logs")) == 0)
        execvp("tail", (char **)words);
    return problem_failed("Cannot show the logs: %s.", strerror(errno));
}

static const Problem *logs(char **arguments)
{
    if (n_lines < 1)
        return problem_in_usage("--lines must be at least 1.");
    if (follow && json_wanted)
        return problem_in_usage("--follow prints the lines as they are, and takes no --json.");

    const Process **processes = processes_all();
    const Problem *problem = arguments[0] ? processes_find(arguments[0], &processes) : NULL;
    if (problem || !json_wanted)
        return problem ? problem : run_tail(processes);

    print_as_json(processes);
    return NULL;
}

const Command logs_command = {
    .name = "logs",
    .arguments = "[NAME]",
    .summary = "Print the end of the logs, or of one service's, replica's or server's",
    .max_arguments = 1,
    .options = options,
    .run = logs,
};
