#include "tools/pazar/rehearse/providers.h"

#include <math.h>
#include <string.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/catalog/admin.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/template.h"

enum {
    /* For each order: to create, confirm and capture a payment; to rate and buy a label. */
    PAYMENT_CALLS = 3,
    CARRIER_CALLS = 2,
};

static const char *variable_of(const char *setting)
{
    char *variable = scope_own(g_ascii_strup(setting, -1), g_free);
    return g_strcanon(variable, G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

/* The replica's script is what it was started with, and its last word on a setting counts. */
static bool was_started_with(const Process *replica, const char *setting, const char *value)
{
    const char *script;
    if (file_read(home_file("run/%s.sh", replica->instance), &script))
        return false;
    const char *export = text_format("\nexport PAZAR_%s=", variable_of(setting));
    const char *last = g_strrstr(script, export);
    const char *quoted = scope_own(g_shell_quote(value), g_free);
    return last && g_str_has_prefix(last + strlen(export), text_format("%s\n", quoted));
}

static bool is_always(const char *service, const char *setting, const char *value)
{
    for (const Pair *set = home_overrides(service); set->name; set++)
        if (text_equal(variable_of(set->name), variable_of(setting)) &&
            !text_equal(set->value, value))
            return false;
    for (const Process **replica = processes_named(service); *replica; replica++)
        if (!was_started_with(*replica, setting, value))
            return false;
    return true;
}

/* A manifest shows which settings lead outside: those that it points at the sandbox. */
static const char *live_setting_of(const Manifest *service)
{
    g_auto(GStrv) groups = g_key_file_get_groups(service->keys, NULL);
    for (char **group = groups; *group; group++) {
        for (char **setting = keys_in(service->keys, *group); *setting; setting++) {
            const char *mark = keys_text(service->keys, *group, *setting);
            bool leads_outside =
                text_equal(mark, "@sandbox_url@") || text_equal(mark, "@smtp_url@");
            if (leads_outside && !is_always(service->name, *setting, template_fill(mark, NULL)))
                return *setting;
        }
    }
    return NULL;
}

const Problem *providers_require_sandbox(void)
{
    for (const Manifest **service = services_chosen(); *service; service++) {
        const char *setting = live_setting_of(*service);
        if (setting)
            return problem_failed("No orders are placed, as %s's %s is not the sandbox. Rehearse "
                                  "in another home, or give --no-orders.",
                                  (*service)->name, setting);
    }
    return NULL;
}

const Problem *webhooks_require_none(void)
{
    if (!stack_runs("notification"))
        return NULL;
    json_t *page;
    const Problem *problem = gateway_call("GET", "/admin/v1/webhooks", NULL, &page);
    if (!problem && json_array_size(json_object_get(page, "items")) > 0)
        return problem_failed("The shop's webhooks would be told of the rehearsal's orders. Allow "
                              "that with --allow-webhooks, or give --no-orders.");
    return problem;
}

static const Problem *call_faults(const char *method, const json_t *faults, json_t **answer)
{
    const Process *sandbox = *processes_named("sandbox");
    return sandbox ? replica_call(sandbox, method, "/faults", faults, answer)
                   : problem_failed("This stack does not run the sandbox.");
}

/* The sandbox refuses a share of the calls, so a limit is the share that lies above it. */
static json_t *fault_of(int delay_ms, int limit, double calls_a_second)
{
    double refused = limit > 0 && calls_a_second > limit ? 1 - limit / calls_a_second : 0;
    /* In 64ths, whose six decimals a double holds exactly. */
    return json_pack("{s:i, s:f}", "delay_ms", delay_ms, "rate_limit_rate",
                     floor(refused * 64) / 64);
}

const Problem *imitation_begin(Imitation *imitation, double orders_a_second)
{
    const Problem *problem =
        imitation->former_faults ? NULL : call_faults("GET", NULL, &imitation->former_faults);
    if (problem)
        return problem;

    json_t *payment = fault_of(imitation->payment_delay_ms, imitation->payment_limit,
                               PAYMENT_CALLS * orders_a_second);
    json_t *carrier = fault_of(imitation->carrier_delay_ms, imitation->carrier_limit,
                               CARRIER_CALLS * orders_a_second);
    json_t *faults = json_pack("{s:o, s:o, s:o}", "payment", payment, "carrier", carrier, "mail",
                               fault_of(imitation->mail_delay_ms, 0, 0));
    return call_faults("PUT", faults, NULL);
}

const Problem *imitation_end(Imitation *imitation)
{
    const Problem *problem =
        imitation->former_faults ? call_faults("PUT", imitation->former_faults, NULL) : NULL;
    return problem ? problem_failed("The sandbox keeps its faults: %s", problem->detail) : NULL;
}
