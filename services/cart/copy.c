#include "services/cart/copy.h"

#include <glib.h>

#include "common/base/embedded.h"
#include "common/base/secret.h"
#include "common/events/feed.h"
#include "common/price/price.h"
#include "proto/stock_events.pb-c.h"
#include "services/cart/carts.h"
#include "services/cart/decode.h"

enum {
    MARK_BYTES = 8
};

static const Problem *evaluate(Words words, const RedisReply **answer)
{
    static Script script;
    if (!script.source)
        script.source = embedded_file("assets/copy.lua")->content;
    return redis_eval(&durable_redis, &script, 0, words, answer);
}

const char *rule_field(const char *rule_key)
{
    return text_format("rule:%s", rule_key);
}

/* A deleted rule is stored too, so that a replay cannot bring back what it replaced. */
static void add_rule(Words *update, const Event *event)
{
    if (g_str_has_prefix(event->key, CAMPAIGN_KEY_PREFIX) ||
        g_str_has_prefix(event->key, PRICE_LIST_KEY_PREFIX))
        return;
    const PriceRule *rule = decode_event(event, &price_rule__descriptor);
    if (!rule)
        return;
    words_add_text(update, rule_field(rule->key));
    words_add_integer(update, rule->version);
    words_add(update, event->payload);
}

static void add_level(Words *update, const Event *event)
{
    const StockLevelChanged *level = decode_event(event, &stock_level_changed__descriptor);
    if (!level)
        return;
    words_add_text(update, text_format("stock:%s", level->sku));
    words_add_integer(update, level->version);
    words_add_integer(update, level->tracked ? level->available : UNLIMITED_STOCK);
}

static const Problem *copy_records(Event *events, size_t count)
{
    Words update = WORDS("update", secret_new(MARK_BYTES));
    for (size_t i = 0; i < count; i++) {
        add_rule(&update, &events[i]);
        add_level(&update, &events[i]);
    }
    return evaluate(update, NULL);
}

static void switch_group(const char *group)
{
    static const char *const topics[] = {"pricing.rules", "stock.levels", NULL};
    static Feed feed = {.topics = topics, .apply = copy_records};

    if (text_equal(feed.group, group))
        return;
    if (feed.group)
        feed_stop(&feed);
    feed.group = g_intern_string(group);
    feed_start(&feed);
}

const Problem *follow_copied_topics(void)
{
    /* The connection has logged that already. */
    if (!redis_is_up(&durable_redis))
        return NULL;

    const RedisReply *generation = NULL;
    const Problem *problem = evaluate(WORDS("generation", secret_new(MARK_BYTES)), &generation);
    if (!problem)
        switch_group(text_format("cart-copy-%s", generation->text));
    return problem;
}
