#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

static char *by;
static char *subject;
static int limit = 50;

static const GOptionEntry options[] = {
    {"by", 0, 0, G_OPTION_ARG_STRING, (void *)&by, "Log only what this name did", "NAME"},
    {"subject", 0, 0, G_OPTION_ARG_STRING, (void *)&subject, "Log only what touched this order",
     "ID"},
    {"limit", 0, 0, G_OPTION_ARG_INT, &limit, "Log this many actions (default: 50)", "COUNT"},
    {0},
};

static const Problem *add(const char *name)
{
    json_t *body = json_pack("{s:s}", "name", name);
    if (!body)
        return problem_in_usage("The name must be UTF-8.");

    json_t *member = NULL;
    const Problem *problem = staff_call("POST", "/admin/v1/staff", body, &member);
    if (problem)
        return problem;
    if (json_wanted) {
        print_json(member);
        return NULL;
    }
    print_progress("The token of %s, which cannot be shown again:", name);
    puts(json_text(member, "token"));
    return NULL;
}

static const Problem *revoke_token(const char *name)
{
    const char *path = text_format("/admin/v1/staff/%s", text_for_url(name));
    const Problem *problem = staff_call("DELETE", path, NULL, NULL);
    if (!problem)
        print_progress("The token of %s is revoked.", name);
    return problem;
}

/* `columns` are fields of the items, and end with NULL. */
static const Problem *print_items(const char *path, const char *const *columns)
{
    json_t *page = NULL;
    const Problem *problem = staff_call("GET", path, NULL, &page);
    if (problem)
        return problem;

    const json_t *items = json_object_get(page, "items");
    if (json_wanted) {
        print_json(items);
        return NULL;
    }

    Table table = {0};
    const char **cells = NEW_ARRAY(const char *, g_strv_length((char **)columns) + 1);
    for (size_t column = 0; columns[column]; column++)
        cells[column] = scope_own(g_ascii_strup(columns[column], -1), g_free);
    table_add(&table, cells);
    for (size_t i = 0; i < json_array_size(items); i++) {
        for (size_t column = 0; columns[column]; column++)
            cells[column] = json_text(json_array_get(items, i), columns[column]);
        table_add(&table, cells);
    }
    print_table(&table);
    return NULL;
}

static const Problem *print_log(void)
{
    static const char *const columns[] = {"at",     "by",     "action", "subject",
                                          "reason", "detail", NULL};
    return print_items(text_format("/admin/v1/staff-actions?limit=%d&by=%s&subject=%s", limit,
                                   text_for_url(text_or(by, "")),
                                   text_for_url(text_or(subject, ""))),
                       columns);
}

static const Problem *staff(char **arguments)
{
    static const char *const columns[] = {"name", "created_at", "revoked_at", NULL};

    const char *verb = arguments[0], *name = arguments[1];
    if (text_equal(verb, "add") && !text_is_empty(name))
        return add(name);
    if (text_equal(verb, "revoke") && !text_is_empty(name))
        return revoke_token(name);
    if (text_equal(verb, "list") && !name)
        return print_items("/admin/v1/staff", columns);
    if (text_equal(verb, "log") && !name)
        return print_log();
    return problem_in_usage("Usage: pazar staff add NAME | list | revoke NAME | log");
}

const Command staff_command = {
    .name = "staff",
    .arguments = "add|list|revoke|log",
    .summary = "Manage named tokens for the /admin routes, and show who did what",
    .min_arguments = 1,
    .max_arguments = 2,
    .options = options,
    .run = staff,
};
