#include "tools/pazar/audit/audit.h"

#include <inttypes.h>
#include <stdio.h>

#include "common/base/settings.h"
#include "common/base/trace.h"
#include "tools/pazar/audit/sources.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

/* Long enough for a service that has just died to be started again. */
#define RESTART_MS (10 * SECONDS)

static char *since;
static char **order_ids;
static char *wait_option;
static char *peers;

static const GOptionEntry options[] = {
    {"since", 0, 0, G_OPTION_ARG_STRING, (void *)&since,
     "Only the orders begun since a time, or as long ago as 90m or 2d", "TIME"},
    {"order", 0, 0, G_OPTION_ARG_STRING_ARRAY, (void *)&order_ids,
     "Only this order, and no counters; may be repeated", "ID"},
    {"wait", 0, 0, G_OPTION_ARG_STRING, (void *)&wait_option,
     "How long work in flight gets to settle (default: 30s)", "DURATION"},
    {"peers", 0, 0, G_OPTION_ARG_STRING, (void *)&peers,
     "Check services that run without a home, with the token in PAZAR_SERVICE_TOKEN",
     "NAME=URL,..."},
    {0},
};

/* An order's id is a UUIDv7, which begins with its time. */
static const char *first_id_at(Time time)
{
    return text_format("%08" PRIx64 "-%04" PRIx64, time >> 16, time & 0xffff);
}

static const Problem *read_since(AuditQuery *scope)
{
    Time from = 0;
    int64_t ago = 0;
    if (duration_parse(since, &ago))
        from = time_now() - ago;
    else if (!time_parse(since, &from))
        return problem_in_usage("--since takes a time with its offset, such as "
                                "2027-11-26T00:00:00+03:00, or a duration, such as 2h.");
    if (from > time_now())
        return problem_in_usage("--since names a time that has not come yet.");

    scope->after = first_id_at(MAX(from, 0));
    scope->through = first_id_at(time_now() + (1 * HOURS));
    return NULL;
}

static const Problem *read_options(Audit *audit)
{
    if (!duration_parse(text_or(wait_option, "30s"), &audit->wait_ms))
        return problem_in_usage("--wait takes a duration, such as 0s, 30s or 5m.");
    if (since && order_ids)
        return problem_in_usage("Give --since or --order, but not both.");

    for (char **id = order_ids; id && *id; id++) {
        if (!trace_id_is_valid(*id))
            return problem_in_usage("--order takes an order's id.");
        if (!g_strv_contains((const char *const *)id + 1, *id))
            APPEND(audit->scope, order_ids, *id);
    }
    return since ? read_since(audit->scope) : NULL;
}

static void print_as_json(const Audit *audit)
{
    const Findings *findings = audit->findings;
    json_t *listed = json_array();
    for (size_t i = 0; i < findings->n_items; i++) {
        const Finding *finding = &findings->items[i];
        json_array_append_new(listed, json_pack("{s:s, s:s, s:s, s:s?, s:s?}", finding->subject,
                                                finding->id, "code", finding->code, "detail",
                                                finding->detail, "awaits", finding->awaits, "why",
                                                finding->why));
    }
    json_t *absent = json_array();
    for (const char **name = sources_absent(); *name; name++)
        json_array_append_new(absent, json_string(*name));

    json_t *checked = json_pack("{s:I, s:I, s:I, s:I}", "orders", (json_int_t)audit->orders, "skus",
                                (json_int_t)audit->skus, "coupons", (json_int_t)audit->coupons,
                                "customers", (json_int_t)audit->customers);
    print_json(json_pack("{s:b, s:o, s:o, s:I, s:o}", "ok", !findings_count(findings), "checked",
                         checked, "not_checked", absent, "count",
                         (json_int_t)findings_count(findings), "findings", listed));
}

static void print_as_text(const Audit *audit)
{
    const Findings *findings = audit->findings;
    Table table = {0};
    for (size_t i = 0; i < findings->n_items; i++) {
        const Finding *finding = &findings->items[i];
        TABLE_ROW(&table, text_format("%s %s", finding->subject, finding->id), finding->code,
                  finding->why ? text_format("%s Why: %s", finding->detail, finding->why)
                               : finding->detail);
    }
    if (table.n_rows)
        print_table(&table);
    if (findings_count(findings) > findings->n_items)
        printf("There are %zu more.\n", findings_count(findings) - findings->n_items);

    printf("Checked orders: %" PRId64 ", SKUs: %" PRId64 ", coupons: %" PRId64
           ", customers: %" PRId64 ".\n",
           audit->orders, audit->skus, audit->coupons, audit->customers);
    g_autofree char *absent = g_strjoinv(", ", (char **)sources_absent());
    if (*absent)
        printf("Not in this stack, so not checked: %s.\n", absent);
    if (!findings_count(findings))
        puts("All agree.");
}

static const Problem *run_audit(char **arguments)
{
    (void)arguments;
    Audit audit = {.scope = audit_query_new()};
    const Problem *problem = read_options(&audit);
    if (!problem)
        problem = sources_open(peers, MIN(audit.wait_ms, RESTART_MS));
    if (!problem)
        problem = audit_orders(&audit);
    if (problem)
        return problem;
    if (!findings_count(audit.findings) && (size_t)audit.orders < audit.scope->n_order_ids)
        return problem_failed("--order names an order that does not exist.");

    if (!order_ids)
        audit_counters(&audit);
    sources_report_silent(audit.findings);
    if (!peers)
        audit_explain(audit.findings);

    if (json_wanted)
        print_as_json(&audit);
    else
        print_as_text(&audit);
    size_t count = findings_count(audit.findings);
    return count ? problem_failed("Disagreements: %zu.", count) : NULL;
}

const Command audit_command = {
    .name = "audit",
    .summary = "Check that orders, money, stock, coupons, labels and points all agree",
    .options = options,
    .needs_no_home = true,
    .run = run_audit,
};
