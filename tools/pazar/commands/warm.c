#include <stdio.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

static char *moment;

static const GOptionEntry options[] = {
    {"at", 0, 0, G_OPTION_ARG_STRING, (void *)&moment,
     "Load the campaigns that run at this time (default: within 24 hours)", "TIME"},
    {0},
};

/* The first replica renews what Redis holds, and the others then read it from there. */
static const Problem *warm_replica(const Process *replica, json_t *reports)
{
    bool is_first = json_array_size(reports) == 0;
    json_t *wanted = json_pack("{s:b, s:s*}", "refresh", is_first, "at", moment);
    json_t *report;
    const Problem *problem =
        replica_call(replica, "POST", "/admin/v1/quote-cache/warm", wanted, &report);
    if (problem)
        return problem_failed("%s was not warmed: %s", replica->instance, problem->detail);

    json_object_set_new(report, "replica", json_string(replica->instance));
    json_array_append(reports, report);
    return NULL;
}

/* Pages go to Redis, so one replica loads them for all. */
static const Problem *warm_category_pages(json_t *reports)
{
    json_t *report;
    const Problem *problem =
        service_call("catalog", "POST", "/admin/v1/product-cache/warm", NULL, &report);
    if (problem)
        return problem_failed("Quotes are warm, but category pages are not: %s", problem->detail);

    for (size_t i = 0; i < json_array_size(reports); i++)
        json_object_update(json_array_get(reports, i), report);
    return NULL;
}

static void print_reports(const json_t *reports)
{
    Table table = {0};
    TABLE_ROW(&table, "REPLICA", "SKUS", "VARIANTS", "CAMPAIGNS");
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        TABLE_ROW(&table, json_text(report, "replica"), json_text(report, "skus"),
                  json_text(report, "variants"), json_text(report, "campaigns"));
    }
    print_table(&table);

    const char *categories = json_text(json_array_get(reports, 0), "categories");
    if (*categories)
        printf("Category pages: %s\n", categories);
}

static const Problem *warm(char **arguments)
{
    (void)arguments;
    Time at;
    if (moment && !time_parse(moment, &at))
        return problem_in_usage("--at takes a time with its offset, such as "
                                "2027-11-26T00:00:00+03:00.");

    const Process **replicas;
    const Problem *problem = processes_find("pricing", &replicas);
    json_t *reports = json_array();
    for (size_t i = 0; !problem && replicas[i]; i++)
        problem = warm_replica(replicas[i], reports);
    if (!problem && *processes_named("catalog"))
        problem = warm_category_pages(reports);
    if (problem)
        return problem;

    if (json_wanted)
        print_json(reports);
    else
        print_reports(reports);
    return NULL;
}

const Command warm_command = {
    .name = "warm",
    .summary = "Load the most quoted variants, coming campaigns and category pages into the caches",
    .options = options,
    .run = warm,
};
