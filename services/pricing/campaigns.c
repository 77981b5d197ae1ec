/* A campaign is kept as staff wrote it, and is copied into the rule of each of its SKUs. */
#include <glib.h>
#include <string.h>

#include "services/pricing/admin.h"
#include "services/pricing/checks.h"

static SkuCampaign *entry_for(const char *id, const Campaign *campaign)
{
    SkuCampaign *entry = sku_campaign_new();
    entry->id = id;
    entry->percent = campaign->percent;
    entry->starts_at = campaign->starts_at;
    entry->ends_at = campaign->ends_at;
    return entry;
}

/*
 * Replaces the campaign's entry in place, or removes it if `entry` is NULL. Adding one clears
 * away those that have ended, so that the rule does not grow with the years.
 */
static void set_entry(SkuPricing *pricing, const char *id, SkuCampaign *entry, Time now)
{
    bool is_new = entry != NULL;
    for (size_t i = 0; i < pricing->n_campaigns; i++)
        is_new = is_new && !text_equal(pricing->campaigns[i]->id, id);
    is_new = is_new && entry->ends_at > now;

    SkuPricing *kept = sku_pricing_new();
    for (size_t i = 0; i < pricing->n_campaigns; i++) {
        SkuCampaign *held = pricing->campaigns[i];
        if (text_equal(held->id, id))
            held = entry;
        if (held && !(is_new && held->ends_at <= now))
            APPEND(kept, campaigns, held);
    }
    if (is_new)
        APPEND(kept, campaigns, entry);
    pricing->campaigns = kept->campaigns;
    pricing->n_campaigns = kept->n_campaigns;
}

static void write_skus(Change *change, Edit *edit, const Campaign *campaign, SkuCampaign *entry,
                       GHashTable *done)
{
    for (size_t i = 0; i < campaign->n_skus; i++) {
        if (!g_hash_table_add(done, (char *)campaign->skus[i]))
            continue;
        PriceRule *draft = sku_draft(change, campaign->skus[i]);
        set_entry(draft->sku, edit->id, entry, change_now(change));
        sku_save(change, edit, draft);
    }
}

const Problem *write_campaign(Change *change, void *input)
{
    Edit *edit = input;
    edit_begin(edit);
    Campaign *campaign = edit->body;
    PriceRule *draft = rule_draft(change, campaign_key(edit->id));
    if (!campaign && !rule_exists(draft))
        return problem_not_found("campaign");

    g_autoptr(GHashTable) done = g_hash_table_new(g_str_hash, g_str_equal);
    if (campaign)
        write_skus(change, edit, campaign, entry_for(edit->id, campaign), done);
    if (rule_exists(draft))
        write_skus(change, edit, draft->campaign, NULL, done);

    if (campaign)
        price_rule_set_campaign(draft, campaign);
    else
        rule_clear(draft);
    rule_save(change, edit, draft);
    return NULL;
}

static CampaignView *view_of(const PriceRule *rule)
{
    CampaignView *view = campaign_view_new();
    view->id = rule->key + strlen(CAMPAIGN_KEY_PREFIX);
    view->campaign = rule->campaign;
    view->stamp = stamp_of(rule);
    return view;
}

const Problem *put_campaign(Request *request)
{
    Edit edit = {.body = request->input};
    const Problem *problem = read_id(request, "id", MAX_ID_LENGTH, &edit.id);
    if (!problem)
        problem = check_campaign(edit.body);
    if (!problem)
        problem = edit_run(write_campaign, &edit);
    if (problem)
        return problem;

    CampaignView *view = view_of(edit.rule);
    view->rules = edit.written->rules;
    view->n_rules = edit.written->n_rules;
    return reply(request, view);
}

const Problem *get_campaign(Request *request)
{
    const PriceRule *rule;
    const Problem *problem =
        rule_read(campaign_key(request_parameter(request, "id")), "campaign", &rule);
    return problem ? problem : reply(request, view_of(rule));
}

const Problem *list_campaigns(Request *request)
{
    RulePage found;
    const Problem *problem = rules_list(CAMPAIGN_KEY_PREFIX, request->input, &found);
    if (problem)
        return problem;

    CampaignPage *page = campaign_page_new();
    for (size_t i = 0; i < found.count; i++)
        APPEND(page, items, view_of(found.rules[i]));
    page->next_cursor = found.next_cursor;
    return reply(request, page);
}

const Problem *delete_campaign(Request *request)
{
    Edit edit = {.id = request_parameter(request, "id")};
    return edit_and_reply(request, write_campaign, &edit);
}
