#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/configure.h"

/* The home's list follows deploys and scaling, but another container cannot read it. */
static json_t *scrape_job(void)
{
    if (home.in_containers)
        return json_pack("{s:s, s:o}", "job_name", "pazar", "static_configs", targets_list());
    return json_pack("{s:s, s:[{s:[s], s:s}]}", "job_name", "pazar", "file_sd_configs", "files",
                     home_file(TARGETS_FILE), "refresh_interval", "15s");
}

/* JSON is also YAML, so Prometheus reads it as it is. */
static const Problem *prometheus(char **arguments)
{
    (void)arguments;
    const char *rules = text_format("%s/deploy/monitoring/alerts.yml", home.checkout);
    print_json(json_pack("{s:{s:s, s:s}, s:[s], s:[o]}", "global", "scrape_interval", "15s",
                         "evaluation_interval", "15s", "rule_files", rules, "scrape_configs",
                         scrape_job()));
    return NULL;
}

const Command prometheus_command = {
    .name = "prometheus",
    .summary = "Print a Prometheus configuration that scrapes every replica and loads the alerts",
    .run = prometheus,
};
