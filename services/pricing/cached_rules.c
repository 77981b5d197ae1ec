#include "services/pricing/cached_rules.h"

#include <glib.h>

#include "common/price/stored_rules.h"

/* Checkout prices afresh, so an old rule during an outage can cost a buyer only a retry. */
static Cache public_rules = {
    .name = "rules",
    .load = load_stored_rules,
    .type = &price_rule__descriptor,
    .serves_stale = true,
    .outlasts_deploys = true,
    .max_bytes = 64 << 20,
};

static Cache account_rules = {
    .name = "account-prices",
    .load = load_stored_rules,
    .type = &price_rule__descriptor,
    .serves_stale = true,
    .outlasts_deploys = true,
};

static Cache *cache_for(const char *key)
{
    return g_str_has_prefix(key, ACCOUNT_PRICE_KEY_PREFIX) ? &account_rules : &public_rules;
}

static const Problem *fetch_from(Cache *cache, RuleKeys keys, GHashTable *rules)
{
    CacheItem *items = NEW_ARRAY(CacheItem, keys.count);
    size_t count = 0;
    for (size_t i = 0; i < keys.count; i++) {
        if (cache_for(keys.keys[i]) == cache)
            items[count++].key = keys.keys[i];
    }

    const Problem *problem = count > 0 ? cache_get(cache, items, count) : NULL;
    for (size_t i = 0; !problem && i < count; i++) {
        if (items[i].found)
            g_hash_table_insert(rules, (char *)items[i].key, (void *)items[i].message);
    }
    return problem;
}

static const Problem *fetch(RuleKeys keys, GHashTable *rules)
{
    const Problem *problem = fetch_from(&public_rules, keys, rules);
    return problem ? problem : fetch_from(&account_rules, keys, rules);
}

static const PriceRule *lookup_fetched(void *rules, const char *key)
{
    return g_hash_table_lookup(rules, key);
}

/* In steps, because Redis serves nobody else while it takes one. */
const Problem *rules_preload(RuleKeys keys)
{
    enum {
        STEP = 1000
    };
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    const Problem *problem = NULL;
    for (size_t done = 0; !problem && done < keys.count; done += STEP)
        problem = fetch((RuleKeys){keys.keys + done, MIN(keys.count - done, STEP)}, rules);
    return problem;
}

const Problem *cached_rule(const char *key, const PriceRule **rule)
{
    CacheItem item = {.key = key};
    const Problem *problem = cache_get(cache_for(key), &item, 1);
    *rule = item.found ? item.message : NULL;
    return problem;
}

const Problem *price_from_cache(const QuoteRequest *request, const char *price_list, Priced *priced)
{
    g_autoptr(GHashTable) rules = g_hash_table_new(g_str_hash, g_str_equal);
    const Problem *problem = fetch(price_keys(request, price_list), rules);
    if (problem)
        return problem;

    PriceContext context = {lookup_fetched, rules, time_now(), price_list};
    return price_quote(&context, request, priced);
}

void tag_changed_rule(const Event *event, CacheTags *old)
{
    APPEND(old, tags, event->key);
}
