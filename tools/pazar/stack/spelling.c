/* A program ignores a variable that it does not know, so a misspelt setting would go unnoticed. */
#include "common/base/buffer.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"

/* "" when the program cannot say. */
static const char *help_of(const Process *process)
{
    char *words[] = {(char *)process_program(process), "--help", NULL};
    g_autofree char *help = NULL;
    if (words[0])
        g_spawn_sync(NULL, words, NULL, G_SPAWN_STDERR_TO_DEV_NULL, NULL, NULL, &help, NULL, NULL,
                     NULL);
    return text_copy(text_or(help, ""));
}

static void check_group(const char *group, const char *help)
{
    for (char **name = keys_in(home.settings, group); *name && *help; name++) {
        g_autofree char *option = g_regex_escape_string(g_strdelimit(*name, "_", '-'), -1);
        if (!g_regex_match_simple(text_format("--%s[\\s=,]", option), help, G_REGEX_CASELESS, 0))
            print_progress("Warning: in settings.ini, no program knows \"%s\" under [%s].", *name,
                           group);
    }
}

void settings_warn_of_unknown(const Process **processes)
{
    bool checks_all = *keys_in(home.settings, "all") != NULL;
    for (const Manifest **service = home.manifests; *service; service++)
        checks_all = checks_all && processes_have(processes, (*service)->name);

    Buffer all_help = {0};
    for (const char *previous = NULL; *processes; previous = (*processes++)->name) {
        const char *name = (*processes)->name;
        if (text_equal(name, previous) || (!checks_all && !*keys_in(home.settings, name)))
            continue;

        const char *help = help_of(*processes);
        check_group(name, help);
        buffer_add_text(&all_help, help);
    }
    if (checks_all)
        check_group("all", buffer_text(&all_help));
}
