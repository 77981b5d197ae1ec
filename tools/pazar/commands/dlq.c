#include <inttypes.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

enum {
    SHOWN_PER_CAUSE = 5
};

static char *service;
static char *cause;
static char *reason;
static gboolean reveals;

static const GOptionEntry options[] = {
    {"service", 0, 0, G_OPTION_ARG_STRING, (void *)&service, "List one service's", "NAME"},
    {"cause", 0, 0, G_OPTION_ARG_STRING, (void *)&cause,
     "List, replay or discard all that failed in this way", "CAUSE"},
    {"reason", 0, 0, G_OPTION_ARG_STRING, (void *)&reason, "Why it is replayed or discarded",
     "TEXT"},
    {"reveal", 0, 0, G_OPTION_ARG_NONE, &reveals, "Show personal data and the raw bytes", NULL},
    {0},
};

static void print_cause(const json_t *group, const json_t *letters)
{
    const char *id = json_text(group, "cause");
    print_line("Cause %s: %s x %s in %s", id, json_text(group, "count"),
               text_or(json_text(group, "type"), "(no type)"), json_text(group, "service"));
    print_line("  %s", json_text(group, "error"));

    Table table = {0};
    TABLE_ROW(&table, "  ID", "KEY", "PARKED", "FAILURES");
    size_t left_out = 0;
    for (size_t i = 0; i < json_array_size(letters); i++) {
        const json_t *letter = json_array_get(letters, i);
        if (!text_equal(json_text(letter, "cause"), id))
            continue;
        if (!cause && table.n_rows > SHOWN_PER_CAUSE)
            left_out++;
        else
            TABLE_ROW(&table, text_format("  %s", json_text(letter, "id")),
                      json_text(letter, "key"), json_text(letter, "parked_at"),
                      json_text(letter, "failures"));
    }
    print_table(&table);
    if (left_out)
        print_line("  and %zu more: `pazar dlq list --cause %s`", left_out, id);
}

static const Problem *list(void)
{
    const char *path =
        text_format("/admin/v1/dead-letters?limit=10000&service=%s&cause=%s",
                    text_for_url(text_or(service, "")), text_for_url(text_or(cause, "")));
    json_t *page = NULL;
    const Problem *problem = staff_list(path, &page);
    if (problem)
        return problem;

    const json_t *letters = json_object_get(page, "items");
    const json_t *causes = json_object_get(page, "causes");
    const json_t *warnings = json_object_get(page, "warnings");
    for (size_t i = 0; i < json_array_size(warnings); i++)
        print_progress("Warning: %s", json_string_value(json_array_get(warnings, i)));

    if (json_wanted)
        print_json(letters);
    else if (json_array_size(causes) == 0)
        puts("No dead letters.");
    for (size_t i = 0; i < json_array_size(causes) && !json_wanted; i++) {
        if (i > 0)
            putchar('\n');
        print_cause(json_array_get(causes, i), letters);
    }
    return NULL;
}

static const Problem *show(const char *id)
{
    const char *path =
        text_format("/admin/v1/dead-letters/%s%s", text_for_url(id), reveals ? "?reveal=true" : "");
    json_t *letter = NULL;
    const Problem *problem = staff_call("GET", path, NULL, &letter);
    if (problem)
        return problem;
    if (json_wanted) {
        print_json(letter);
        return NULL;
    }

    Table table = {0};
    for (void *at = json_object_iter(letter); at; at = json_object_iter_next(letter, at))
        TABLE_ROW(&table, json_object_iter_key(at), json_text(letter, json_object_iter_key(at)));
    print_table(&table);
    return NULL;
}

typedef struct Tally {
    int64_t resolved;
    /* As the last answer has them. */
    int64_t left;
    const char *error;
} Tally;

static int64_t number_in(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static const Problem *resolve_cause(const char *how, const json_t *body, Tally *tally)
{
    const char *path = text_format("/admin/v1/dead-letter-causes/%s/%s", text_for_url(cause), how);
    json_t *outcome = NULL;
    do {
        const Problem *problem = staff_call("POST", path, body, &outcome);
        if (problem)
            return problem;
        tally->resolved += number_in(outcome, "resolved");
        tally->left = number_in(outcome, "failed") + number_in(outcome, "remaining");
        tally->error = json_text(outcome, "error");
    } while (number_in(outcome, "remaining") && number_in(outcome, "resolved"));
    return NULL;
}

static const Problem *resolve_each(const char *how, const json_t *body, char **ids, Tally *tally)
{
    for (; *ids; ids++, tally->resolved++) {
        const char *path = text_format("/admin/v1/dead-letters/%s/%s", text_for_url(*ids), how);
        const Problem *problem = staff_call("POST", path, body, NULL);
        if (problem)
            return problem_failed("%s: %s", *ids, problem->detail);
    }
    return NULL;
}

static const Problem *resolve(const char *how, char **ids)
{
    if (!*ids == text_is_empty(cause) || service)
        return problem_in_usage("`pazar dlq %s` takes either ids or --cause.", how);

    Tally tally = {0};
    json_t *body = json_pack("{s:s*}", "reason", reason);
    const Problem *problem =
        *ids ? resolve_each(how, body, ids, &tally) : resolve_cause(how, body, &tally);
    if (json_wanted && (tally.resolved || !problem))
        print_json(json_pack("{s:I, s:I}", "resolved", (json_int_t)tally.resolved, "failed",
                             (json_int_t)tally.left));
    else if (tally.resolved)
        print_line("%s %" PRId64 ".", text_equal(how, "replay") ? "Replayed" : "Discarded",
                   tally.resolved);
    if (!problem && tally.left)
        return problem_failed("%" PRId64 " still parked. %s", tally.left, tally.error);
    return problem;
}

static const Problem *dlq(char **arguments)
{
    const char *verb = text_or(arguments[0], "list");
    guint count = g_strv_length(arguments);
    if (text_equal(verb, "list") && count <= 1)
        return list();
    if (text_equal(verb, "show") && count == 2)
        return show(arguments[1]);
    if (text_equal(verb, "replay") || text_equal(verb, "discard"))
        return resolve(verb, arguments + 1);
    return problem_in_usage("Usage: pazar dlq list | show ID | replay ID... | discard ID...");
}

const Command dlq_command = {
    .name = "dlq",
    .arguments = "list|show|replay|discard",
    .summary = "Look at parked events and jobs, and replay or discard them by id or by cause",
    .max_arguments = G_MAXINT,
    .options = options,
    .run = dlq,
};
