#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/process.h"

static json_t *targets(void)
{
    json_t *all = json_array();
    for (const Process **process = processes_all(); *process; process++) {
        const Process *replica = *process;
        if (!replica->service)
            continue;
        json_array_append_new(all,
                              json_pack("{s:[s], s:{s:s, s:s}}", "targets",
                                        home_address(replica->name, replica->port), "labels",
                                        "service", replica->name, "instance", replica->instance));
    }
    return all;
}

/* JSON is also YAML, so Prometheus reads it as it is. */
static const Problem *prometheus(char **arguments)
{
    (void)arguments;
    const char *rules = text_format("%s/deploy/monitoring/alerts.yml", home.checkout);
    print_json(json_pack("{s:{s:s, s:s}, s:[s], s:[{s:s, s:o}]}", "global", "scrape_interval",
                         "15s", "evaluation_interval", "15s", "rule_files", rules, "scrape_configs",
                         "job_name", "pazar", "static_configs", targets()));
    return NULL;
}

const Command prometheus_command = {
    .name = "prometheus",
    .summary = "Print a Prometheus configuration that scrapes every replica and loads the alerts",
    .run = prometheus,
};
