#include "services/cart/rules.h"

#include <glib.h>

#include "common/cache/cache.h"
#include "services/cart/copy.h"

static const Problem *load_rules(CacheLoad *loads, size_t count)
{
    Words command = WORDS("HMGET", COPY_KEY);
    for (size_t i = 0; i < count; i++)
        words_add_text(&command, rule_field(loads[i].key));

    const RedisReply *reply = NULL;
    const Problem *problem = redis_run(&durable_redis, command, &reply);
    for (size_t i = 0; i < count && !problem; i++) {
        if (!reply->items[i].is_nil)
            loads[i].value = redis_bytes(&reply->items[i]);
    }
    return problem;
}

static Cache rules = {
    .name = "rules", .load = load_rules, .type = &price_rule__descriptor, .in_process_only = true};

void rules_note_revision(const char *revision)
{
    static char *known;
    if (g_set_str(&known, revision))
        cache_drop((const char *[]){CACHE_EVERYTHING}, 1);
}

const Problem *rules_refresh(void)
{
    const RedisReply *reply = NULL;
    const Problem *problem = redis_run(&durable_redis, WORDS("HGET", COPY_KEY, "revision"), &reply);
    if (!problem)
        rules_note_revision(reply->text);
    return problem;
}

static const PriceRule *look_up(void *by_key, const char *key)
{
    return g_hash_table_lookup(by_key, key);
}

static void free_table(void *table)
{
    g_hash_table_destroy(table);
}

const Problem *rules_for(const QuoteRequest *request, const Session *session, PriceContext *context)
{
    const char *price_list = session ? session->price_list : NULL;
    RuleKeys needed = price_keys(request, price_list);
    CacheItem *items = NEW_ARRAY(CacheItem, needed.count);
    for (size_t i = 0; i < needed.count; i++)
        items[i].key = needed.keys[i];
    const Problem *problem = cache_get(&rules, items, needed.count);
    if (problem)
        return problem;

    GHashTable *by_key = scope_own(g_hash_table_new(g_str_hash, g_str_equal), free_table);
    for (size_t i = 0; i < needed.count; i++)
        g_hash_table_insert(by_key, (void *)items[i].key, (void *)items[i].message);
    *context = (PriceContext){look_up, by_key, time_now(), price_list};
    return NULL;
}
