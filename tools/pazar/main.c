#include <locale.h>
#include <stdio.h>

#include "common/runtime/task.h"
#include "common/service/manifest.h"
#include "tools/pazar/command.h"
#include "tools/pazar/home.h"
#include "tools/pazar/print.h"

typedef struct Invocation {
    char **words;
    int exit_status;
} Invocation;

static char *home_option;

static const GOptionEntry shared_options[] = {
    {"home", 0, 0, G_OPTION_ARG_FILENAME, (void *)&home_option,
     "The stack's folder (default: PAZAR_HOME, or else .pazar in the checkout, or "
     "~/.local/share/pazar once installed)",
     "DIR"},
    {"json", 0, 0, G_OPTION_ARG_NONE, &json_wanted, "Print JSON", NULL},
    {0},
};

static const char *synopsis_of(const Command *command)
{
    return g_strchomp(text_format("%s %s", command->name, text_or(command->arguments, "")));
}

static void print_help(void)
{
    Table table = {0};
    for (const Command *const *command = commands; *command; command++)
        TABLE_ROW(&table, text_format("  %s", synopsis_of(*command)), (*command)->summary);

    puts("Usage: pazar COMMAND [--home DIR] [--json]\n");
    print_table(&table);
    puts("\n`pazar COMMAND --help` shows a command's options, and `pazar --version` the release.");
}

/* Takes the command's name out of the words. The shared options may come before it. */
static const char *take_command_name(char **words)
{
    for (char **word = words + 1; *word; word++) {
        if (text_equal(*word, "--home") && word[1]) {
            word++;
        } else if (**word != '-') {
            const char *name = *word;
            for (; *word; word++)
                word[0] = word[1];
            return name;
        }
    }
    return NULL;
}

static const Command *find_command(const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (text_equal((*command)->name, name))
            return *command;
    return NULL;
}

/* Leaves the program's name and the arguments in `words`. */
static const Problem *parse_options(const Command *command, char **words)
{
    g_autoptr(GOptionContext) context = g_option_context_new(synopsis_of(command));
    g_option_context_set_summary(context, command->summary);
    if (command->options)
        g_option_context_add_main_entries(context, command->options, NULL);
    g_option_context_add_main_entries(context, shared_options, NULL);

    int count = (int)g_strv_length(words);
    g_autoptr(GError) error = NULL;
    if (!g_option_context_parse(context, &count, &words, &error))
        return problem_in_usage("%s. See `pazar %s --help`.", error->message, command->name);

    words[count] = NULL;
    if (count - 1 < command->min_arguments || count - 1 > command->max_arguments)
        return problem_in_usage("Usage: pazar %s", synopsis_of(command));
    return NULL;
}

static const Problem *dispatch(char **words)
{
    if (text_equal(words[1], "--version")) {
        printf("pazar %s\n", manifest_version());
        return NULL;
    }

    const char *name = take_command_name(words);
    if (!name || text_equal(name, "help")) {
        print_help();
        return NULL;
    }

    const Command *command = find_command(name);
    if (!command)
        return problem_in_usage("There is no command \"%s\". See `pazar help`.", name);

    const Problem *problem = parse_options(command, words);
    if (!problem)
        problem = home_locate(home_option);
    if (!problem && !command->needs_no_home)
        problem = home_open(command->locks_home);
    return problem ? problem : command->run(words + 1);
}

static void run(void *argument)
{
    Invocation *invocation = argument;
    const Problem *problem = dispatch(invocation->words);
    if (problem) {
        print_problem(problem);
        invocation->exit_status = problem_is(problem, "usage") ? 2 : 1;
    }
}

int main(int argc, char **argv)
{
    (void)argc;
    (void)setlocale(LC_CTYPE, "C.UTF-8");
    Invocation invocation = {.words = argv};
    runtime_run(run, &invocation);
    return invocation.exit_status;
}
