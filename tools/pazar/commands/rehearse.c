#include <inttypes.h>
#include <math.h>
#include <unistd.h>

#include "tools/pazar/command.h"
#include "tools/pazar/rehearse/rehearsal.h"
#include "tools/pazar/stack/supervisor.h"

enum {
    MAX_RATE = 1000000,
    MAX_SECONDS = 86400,
    MAX_CONNECTIONS = 10000,
    MAX_DELAY_MS = 60000,
};

/* NAN stands for an option that was not given. */
static Rehearsal rehearsal = {
    .rate = NAN,
    .seconds = NAN,
    .normal_rate = NAN,
    .normal_seconds = 10,
    .step = 1.5,
    .top_rate = NAN,
    .connections = 512,
    .limits = {.p95_ms = 100, .error_percent = 0.1, .lag_seconds = 5},
};

static Imitation imitation = {
    .payment_delay_ms = 500,
    .carrier_delay_ms = 1000,
    .mail_delay_ms = 200,
    .payment_limit = 100,
    .carrier_limit = 5,
};

static char *log_file;
static char *report_file;
static char *country;
static double multiple = NAN;
static gboolean climbs, has_no_orders, uses_stock, allows_webhooks, imitates;

#define NUMBER(name, variable, help) {name, 0, 0, G_OPTION_ARG_DOUBLE, &(variable), help, "N"}
#define WHOLE(name, variable, help) {name, 0, 0, G_OPTION_ARG_INT, &(variable), help, "N"}
#define SWITCH(name, variable, help) {name, 0, 0, G_OPTION_ARG_NONE, &(variable), help, NULL}

static const GOptionEntry options[] = {
    NUMBER("rate", rehearsal.rate, "Requests a second (8000)"),
    NUMBER("seconds", rehearsal.seconds,
           "The length of the wall and of each step (90; 15 in a climb; one pass of a log)"),
    {"sku", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, (void *)&rehearsal.casting.skus,
     "Ask for this SKU, not the campaigns' (repeatable)", "SKU"},
    {"replay", 0, 0, G_OPTION_ARG_FILENAME, (void *)&log_file,
     "Replay this access log of the gateway, not the built-in wall", "FILE"},
    NUMBER("times", multiple, "Replay it this many times as fast (3)"),
    SWITCH("climb", climbs, "Go on at higher rates until something breaks"),
    NUMBER("step", rehearsal.step, "Multiply the rate by this at each step (1.5)"),
    NUMBER("up-to", rehearsal.top_rate, "Climb no higher than this rate"),
    NUMBER("normal-rate", rehearsal.normal_rate, "A normal day's rate (250, or the log's)"),
    NUMBER("normal-seconds", rehearsal.normal_seconds,
           "The length of the two stages without orders (10)"),
    NUMBER("p95", rehearsal.limits.p95_ms, "The highest p95 that is a go, in ms (100)"),
    NUMBER("max-errors", rehearsal.limits.error_percent,
           "The percentage of a route's requests that may fail (0.1)"),
    NUMBER("max-lag", rehearsal.limits.lag_seconds,
           "Seconds that an event may wait in an outbox or for a consumer (5)"),
    WHOLE("connections", rehearsal.connections, "Connections to the gateway (512)"),
    SWITCH("no-orders", has_no_orders, "Place no orders"),
    SWITCH("use-stock", uses_stock, "Also order goods whose stock is counted, and use it up"),
    SWITCH("allow-webhooks", allows_webhooks, "Place orders although webhooks will pass them on"),
    {"country", 0, 0, G_OPTION_ARG_STRING, (void *)&country, "Where orders go (TR)", "CODE"},
    SWITCH("imitate-providers", imitates, "Give the sandbox these delays and limits meanwhile:"),
    WHOLE("payment-delay", imitation.payment_delay_ms, "  ms (500)"),
    WHOLE("payment-limit", imitation.payment_limit, "  calls a second, or 0 for any (100)"),
    WHOLE("carrier-delay", imitation.carrier_delay_ms, "  ms (1000)"),
    WHOLE("carrier-limit", imitation.carrier_limit, "  calls a second, or 0 for any (5)"),
    WHOLE("mail-delay", imitation.mail_delay_ms, "  ms (200)"),
    {"report", 0, 0, G_OPTION_ARG_FILENAME, (void *)&report_file,
     "Write the HTML report here (default: in the home)", "FILE"},
    {0},
};

static double given_or(double option, double otherwise)
{
    return isnan(option) ? otherwise : option;
}

static const Problem *check_ranges(void)
{
    const struct {
        const char *name;
        double value, least, most;
    } ranges[] = {
        {"times", multiple, 0.01, MAX_RATE},
        {"rate", rehearsal.rate, 0.001, MAX_RATE},
        {"seconds", rehearsal.seconds, 0.001, MAX_SECONDS},
        {"normal-rate", rehearsal.normal_rate, 0.001, MAX_RATE},
        {"normal-seconds", rehearsal.normal_seconds, 0.5, MAX_SECONDS},
        {"step", rehearsal.step, 1.01, 100},
        {"up-to", rehearsal.top_rate, climbs ? rehearsal.rate : 0, MAX_RATE},
        {"connections", rehearsal.connections, 1, MAX_CONNECTIONS},
        {"p95", rehearsal.limits.p95_ms, 0.001, MAX_DELAY_MS},
        {"max-errors", rehearsal.limits.error_percent, 0, 100},
        {"max-lag", rehearsal.limits.lag_seconds, 0, MAX_SECONDS},
        {"payment-delay", imitation.payment_delay_ms, 0, MAX_DELAY_MS},
        {"carrier-delay", imitation.carrier_delay_ms, 0, MAX_DELAY_MS},
        {"mail-delay", imitation.mail_delay_ms, 0, MAX_DELAY_MS},
        {"payment-limit", imitation.payment_limit, 0, MAX_RATE},
        {"carrier-limit", imitation.carrier_limit, 0, MAX_RATE},
    };
    for (size_t i = 0; i < COUNT_OF(ranges); i++)
        if (!(ranges[i].value >= ranges[i].least && ranges[i].value <= ranges[i].most))
            return problem_in_usage("--%s must be from %.10g to %.10g.", ranges[i].name,
                                    ranges[i].least, ranges[i].most);
    return NULL;
}

static const Problem *plan_replay(void)
{
    const Script *script = &rehearsal.script;
    const Problem *problem = script_from_log(log_file, &rehearsal.script);
    if (problem)
        return problem;
    print_progress("The log has %zu requests in %.0f s. %" PRId64 " other lines are left out.",
                   script->n_cues, script->seconds, script->skipped);

    rehearsal.rate = given_or(rehearsal.rate, multiple * script_rate(script));
    rehearsal.seconds = given_or(rehearsal.seconds, (double)script->n_cues / rehearsal.rate);
    rehearsal.normal_rate = given_or(rehearsal.normal_rate, script_rate(script));
    return NULL;
}

static void plan_wall(void)
{
    rehearsal.script = script_of_wall();
    rehearsal.rate = given_or(rehearsal.rate, 8000);
    rehearsal.seconds = given_or(rehearsal.seconds, climbs ? 15 : 90);
    rehearsal.normal_rate = given_or(rehearsal.normal_rate, fmin(250, rehearsal.rate));
}

static const Problem *make_plan(void)
{
    if (!isnan(multiple) && (!log_file || !isnan(rehearsal.rate)))
        return problem_in_usage("--times goes with --replay, and in place of --rate.");
    multiple = given_or(multiple, 3);
    climbs = climbs || !isnan(rehearsal.top_rate);
    rehearsal.top_rate = given_or(rehearsal.top_rate, climbs ? MAX_RATE : 0);

    const Problem *problem = log_file ? plan_replay() : NULL;
    if (problem)
        return problem;
    if (!log_file)
        plan_wall();

    rehearsal.casting.country = text_or(country, "TR");
    rehearsal.casting.uses_stock = uses_stock;
    rehearsal.casting.places_orders =
        !has_no_orders && script_share(&rehearsal.script, ERRAND_CHECKOUT) > 0;
    rehearsal.allows_webhooks = allows_webhooks;
    rehearsal.imitation = imitates ? &imitation : NULL;
    return check_ranges();
}

/* Checked first, so that minutes of measuring are not lost to a mistyped folder. */
static const Problem *place_report(Review *review)
{
    const char *now = g_strdelimit(text_from((Bytes){time_format(time_now()), 19}), ":", '-');
    review->report = text_or(report_file, home_file("rehearsal-%s.html", now));
    const char *folder = scope_own(g_path_get_dirname(review->report), g_free);
    if (access(folder, W_OK) != 0 || g_file_test(review->report, G_FILE_TEST_IS_DIR))
        return problem_in_usage("The report cannot be written to %s.", review->report);
    return NULL;
}

static const Problem *rehearse(char **arguments)
{
    (void)arguments;
    Review review = {0};
    const Problem *problem = make_plan();
    if (!problem)
        problem = place_report(&review);
    if (!problem)
        problem = supervisor_require();
    if (!problem)
        problem = rehearsal_run(&rehearsal, &review);
    if (problem && review.n_stages == 0)
        return problem;

    const Problem *unwritten = file_write(review.report, review_page(&review), NULL);
    if (json_wanted)
        print_json(review_json(&review));
    else
        review_print(&review);

    if (problem || unwritten)
        return problem ? problem : unwritten;
    if (!review.wall)
        return problem_failed("The rehearsal was interrupted.");
    return review.verdict.is_go ? NULL : problem_failed("The shop is not ready for this rate.");
}

const Command rehearse_command = {
    .name = "rehearse",
    .summary = "Send a campaign's traffic through the gateway, and say go or no-go",
    .options = options,
    .run = rehearse,
};
