#include "tools/pazar/command.h"
#include "tools/pazar/deploy/history.h"
#include "tools/pazar/print.h"

static const char *outcome_of(const json_t *entry)
{
    const char *forced = *json_text(entry, "forced_past") ? ", forced" : "";
    return text_format("%s%s", json_text(entry, "outcome"), forced);
}

static void print_entries(const json_t *entries)
{
    Table table = {0};
    TABLE_ROW(&table, "TIME", "SERVICE", "ACTION", "FROM", "TO", "BINARY", "BY", "OUTCOME");
    for (size_t i = 0; i < json_array_size(entries); i++) {
        const json_t *entry = json_array_get(entries, i);
        TABLE_ROW(&table, json_text(entry, "time"), json_text(entry, "service"),
                  json_text(entry, "action"), json_text(entry, "from_version"),
                  json_text(entry, "version"), json_text(entry, "binary"), json_text(entry, "by"),
                  outcome_of(entry));
    }
    print_table(&table);
}

static const Problem *deploys(char **arguments)
{
    const char *service = arguments[0];
    json_t *history, *wanted = json_array();
    const Problem *problem = history_read(&history);
    if (problem)
        return problem;

    for (size_t i = 0; i < json_array_size(history); i++) {
        json_t *entry = json_array_get(history, i);
        if (!service || text_equal(json_text(entry, "service"), service))
            json_array_append(wanted, entry);
    }
    if (service && !json_array_size(wanted) && !home_manifest(service))
        return problem_in_usage("There is no service \"%s\".", service);

    if (json_wanted)
        print_json(wanted);
    else
        print_entries(wanted);
    return NULL;
}

const Command deploys_command = {
    .name = "deploys",
    .arguments = "[SERVICE]",
    .summary = "List the deploys and rollbacks, oldest first",
    .max_arguments = 1,
    .run = deploys,
};
