/* The campaigns as KEDA cron triggers, in a kustomize component for deploy/kubernetes. */
#include "tools/pazar/campaigns.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

#define HEAD_START (15 * MINUTES)

/* A cron time has no year, so one further off could be taken for an earlier year's. */
#define HORIZON (180 * DAYS)

enum {
    /* Each workload's own ceiling then holds. */
    MORE_THAN_ANY_CEILING = 1000,
    MOST_HOURS = HORIZON / HOURS,
};

static gboolean all;
static int hours = MOST_HOURS;
static int replicas = MORE_THAN_ANY_CEILING;

static const GOptionEntry options[] = {
    {"all", 0, 0, G_OPTION_ARG_NONE, &all, "Also scale for campaigns that are not major", NULL},
    {"hours", 0, 0, G_OPTION_ARG_INT, &hours,
     "Step down this long after a campaign's start (default: at its end)", "N"},
    {"replicas", 0, 0, G_OPTION_ARG_INT, &replicas,
     "Scale to this many replicas (default: each workload's ceiling)", "N"},
    {0},
};

/* The minute in which the time falls. */
static const char *cron_of(Time time)
{
    g_autoptr(GDateTime) moment = g_date_time_new_from_unix_utc(time / SECONDS);
    return scope_own(g_date_time_format(moment, "%-M %-H %-d %-m *"), g_free);
}

static json_t *add_trigger(Time from, Time until)
{
    return json_pack("{s:s, s:s, s:{s:s, s:{s:s, s:s, s:s, s:s}}}", "op", "add", "path",
                     "/spec/triggers/-", "value", "type", "cron", "metadata", "timezone", "Etc/UTC",
                     "start", cron_of(from), "end", cron_of(until + MINUTES - 1), "desiredReplicas",
                     text_format("%d", replicas));
}

/* JSON is also YAML, so kustomize reads it as it is. */
static json_t *component_of(const json_t *operations)
{
    json_t *patches = json_array();
    if (json_array_size(operations))
        json_array_append_new(patches, json_pack("{s:{s:s}, s:s}", "target", "kind", "ScaledObject",
                                                 "patch", text_from(json_bytes(operations))));
    return json_pack("{s:s, s:s, s:o}", "apiVersion", "kustomize.config.k8s.io/v1alpha1", "kind",
                     "Component", "patches", patches);
}

static const Problem *autoscale(char **arguments)
{
    (void)arguments;
    if (hours < 1 || hours > MOST_HOURS)
        return problem_in_usage("--hours must be from 1 to %d.", MOST_HOURS);
    if (replicas < 1)
        return problem_in_usage("--replicas must be at least 1.");

    const CampaignPeriod *campaign;
    const Problem *problem = campaigns_not_ended(&campaign);
    if (problem)
        return problem;

    Time now = time_now();
    json_t *operations = json_array();
    for (; campaign->id; campaign++) {
        Time from = campaign->starts_at - HEAD_START;
        Time until = MIN(campaign->ends_at, campaign->starts_at + hours * HOURS);
        if (!(campaign->is_major || all) || until <= now)
            continue;
        if (from > now + HORIZON) {
            print_progress("%s is too far off to be scheduled yet.", campaign->id);
            continue;
        }
        print_progress("%s: from %s until %s", campaign->id, time_format(from), time_format(until));
        json_array_append_new(operations, add_trigger(from, until));
    }
    if (!json_array_size(operations))
        print_progress("There is no %scampaign to scale for.", all ? "" : "major ");
    print_json(component_of(operations));
    return NULL;
}

const Command autoscale_command = {
    .name = "autoscale",
    .summary = "Print a Kubernetes schedule that scales up 15 minutes before each major campaign",
    .options = options,
    .run = autoscale,
};
