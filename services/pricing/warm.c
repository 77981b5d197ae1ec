/* Fills the caches before a rush, so that its first second does not reach PostgreSQL. */
#include <glib.h>
#include <string.h>

#include "services/pricing/cached_rules.h"
#include "services/pricing/popularity.h"
#include "services/pricing/quotes.h"
#include "services/pricing/rules.h"
#include "services/pricing/variants.h"

enum {
    MOST_QUOTED = 5000
};

typedef struct Warming {
    GHashTable *seen_skus;
    RuleKeys rules;
    Ranking ranking;
    /* One for each of the ranking's keys. */
    VariantQuery **variants;
    WarmReport *report;
} Warming;

static void add_sku(Warming *warming, const char *sku)
{
    if (!g_hash_table_add(warming->seen_skus, (char *)sku))
        return;
    PUSH(warming->rules.keys, warming->rules.count, sku_key(sku));
    warming->report->skus++;
}

static const Problem *add_most_quoted(Warming *warming)
{
    const Problem *problem = popularity_save();
    if (!problem)
        problem = popularity_ranking(MOST_QUOTED, &warming->ranking);
    if (problem)
        return problem;

    warming->variants = NEW_ARRAY(VariantQuery *, warming->ranking.count);
    for (size_t i = 0; i < warming->ranking.count; i++) {
        warming->variants[i] = variant_from_key(warming->ranking.keys[i]);
        if (warming->variants[i])
            add_sku(warming, warming->variants[i]->sku);
    }
    return NULL;
}

static void add_campaign(Warming *warming, const PriceRule *rule, Time at)
{
    Time from = at ? at : time_now();
    Time until = at ? at : from + DAYS;
    const Campaign *campaign = rule->campaign;
    if (campaign->starts_at > until || campaign->ends_at <= from)
        return;

    APPEND(warming->report, campaigns, rule->key + strlen(CAMPAIGN_KEY_PREFIX));
    for (size_t i = 0; i < campaign->n_skus; i++)
        add_sku(warming, campaign->skus[i]);
}

static const Problem *add_campaigns(Warming *warming, Time at)
{
    PageRequest *query = page_request_new();
    do {
        RulePage page;
        const Problem *problem = rules_list(CAMPAIGN_KEY_PREFIX, query, &page);
        if (problem)
            return problem;

        for (size_t i = 0; i < page.count; i++)
            add_campaign(warming, page.rules[i], at);
        query->cursor = page.next_cursor;
    } while (!text_is_empty(query->cursor));
    return NULL;
}

/* A variant that is refused has gone off sale since it was counted. */
static const Problem *render_variants(Warming *warming)
{
    for (size_t i = 0; i < warming->ranking.count; i++) {
        if (!warming->variants[i])
            continue;

        Bytes json;
        const Problem *problem =
            variant_quote(warming->ranking.keys[i], warming->variants[i], &json);
        if (problem_is_transient(problem))
            return problem;
        warming->report->variants += !problem;
    }
    return NULL;
}

const Problem *warm_caches(Request *request)
{
    const WarmRequest *wanted = request->input;
    g_autoptr(GHashTable) seen_skus = g_hash_table_new(g_str_hash, g_str_equal);
    Warming warming = {.seen_skus = seen_skus, .report = warm_report_new()};
    PUSH(warming.rules.keys, warming.rules.count, SHIPPING_KEY);

    const Problem *problem = add_most_quoted(&warming);
    if (!problem)
        problem = add_campaigns(&warming, wanted->at);
    if (problem)
        return problem;

    if (wanted->refresh)
        cache_drop(warming.rules.keys, warming.rules.count);
    problem = rules_preload(warming.rules);
    if (!problem)
        problem = render_variants(&warming);
    return problem ? problem : reply(request, warming.report);
}
