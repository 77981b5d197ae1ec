#include "tools/pazar/deploy/coupling.h"

#include "tools/pazar/command.h"
#include "tools/pazar/deploy/history.h"
#include "tools/pazar/print.h"

static int window = 180;

static const GOptionEntry options[] = {
    {"days", 0, 0, G_OPTION_ARG_INT, &window, "Look this many days back (default: 180)", "N"},
    {0},
};

static void print_candidates(const json_t *candidates)
{
    print_line("These nearly always ship on the same day, and are candidates for merging.");
    Table table = {0};
    TABLE_ROW(&table, "SERVICES", "DAYS TOGETHER", "DAYS EITHER", "SHARE");
    for (size_t i = 0; i < json_array_size(candidates); i++) {
        const json_t *pair = json_array_get(candidates, i);
        const json_t *names = json_object_get(pair, "services");
        TABLE_ROW(&table,
                  text_format("%s + %s", json_string_value(json_array_get(names, 0)),
                              json_string_value(json_array_get(names, 1))),
                  json_text(pair, "days_together"), json_text(pair, "days_either"),
                  text_format("%s%%", json_text(pair, "percent")));
    }
    print_table(&table);
}

static const Problem *coupling(char **)
{
    if (window < 1)
        return problem_in_usage("--days must be at least 1.");
    json_t *history;
    const Problem *problem = history_read(&history);
    if (problem)
        return problem;

    int days = 0;
    json_t *candidates = coupling_find(history, time_now() - window * DAYS, &days);
    bool has_evidence = days >= COUPLING_LEAST_DAYS;
    if (json_wanted)
        print_json(json_pack("{s:i, s:b, s:o}", "days_with_deploys", days, "enough_history",
                             has_evidence, "candidates", candidates));
    else if (json_array_size(candidates))
        print_candidates(candidates);
    else if (has_evidence)
        print_line("No two services nearly always ship together, over %d days with deploys.", days);
    else
        print_line("Too little history to tell: it takes %d days with deploys, and there are %d.",
                   COUPLING_LEAST_DAYS, days);
    return NULL;
}

const Command coupling_command = {
    .name = "coupling",
    .summary = "Name the services that nearly always ship on the same day",
    .options = options,
    .run = coupling,
};
