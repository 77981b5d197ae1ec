#include "tools/pazar/deploy/history.h"

#include <string.h>

#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/process.h"

#define HISTORY_FILE "deploys.jsonl"

static json_t *text_or_null(const char *text)
{
    return text ? json_string(scope_own(g_utf8_make_valid(text, -1), g_free)) : json_null();
}

json_t *history_entry(const Switch *plan, const Problem *failure)
{
    const Binary *blue = &plan->blue, *green = &plan->green;
    return json_pack(
        "{s:s, s:s, s:s, s:s, s:s, s:s, s:s, s:s?, s:o, s:o, s:o}", "time", time_format(time_now()),
        "service", plan->service, "action", plan->is_rollback ? "rollback" : "deploy", "outcome",
        failure ? "failed" : "done", "version", green->manifest->version, "binary", green->id,
        "from_version", blue->manifest->version, "from_binary", blue->id, "by",
        text_or_null(g_get_user_name()), "forced_past", text_or_null(plan->forced_past), "cause",
        text_or_null(failure ? failure->detail : NULL));
}

static const Problem *read_text(const char **text)
{
    *text = "";
    return file_exists(home_file(HISTORY_FILE)) ? file_read(home_file(HISTORY_FILE), text) : NULL;
}

void history_note(const json_t *entry)
{
    g_key_file_set_string(home.state, SWITCH_GROUP, "entry", text_from(json_bytes(entry)));
}

/* The file is replaced in one step, so that no crash leaves half a line. */
const Problem *history_add_noted(void)
{
    g_autofree char *entry = g_key_file_get_string(home.state, SWITCH_GROUP, "entry", NULL);
    const char *text;
    const Problem *problem = read_text(&text);
    if (problem || !entry || strstr(text, entry))
        return problem;
    const char *gap = *text && !g_str_has_suffix(text, "\n") ? "\n" : "";
    return file_write(home_file(HISTORY_FILE), text_format("%s%s%s\n", text, gap, entry), NULL);
}

const Problem *history_read(json_t **entries)
{
    const char *text;
    const Problem *problem = read_text(&text);
    *entries = json_array();
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (size_t i = 0; lines[i]; i++) {
        json_t *entry = json_loads(lines[i], 0, NULL);
        if (*json_text(entry, "service") && time_parse(json_text(entry, "time"), &(Time){0}))
            json_array_append_new(*entries, entry);
        else if (*lines[i])
            print_progress("Warning: line %zu of %s is no deploy, and is passed over.", i + 1,
                           home_file(HISTORY_FILE));
    }
    return problem;
}
