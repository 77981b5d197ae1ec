#include "services/pricing/rules.h"

#include <glib.h>

#include "common/cache/cache.h"
#include "common/store/store.h"

enum {
    DEFAULT_PAGE_SIZE = 50,
    /* A long run of deleted rules gives a short page instead of a slow one. */
    MAX_READS_FOR_A_PAGE = 50,
};

void edit_begin(Edit *edit)
{
    edit->rule = NULL;
    edit->written = rules_written_new();
}

static PriceRule *blank_rule(const char *key)
{
    PriceRule *rule = price_rule_new();
    rule->key = key;
    return rule;
}

PriceRule *rule_draft(Change *change, const char *key)
{
    const PriceRule *stored = change_get(change, &price_rules, key);
    return stored ? message_copy(stored) : blank_rule(key);
}

void rule_save(Change *change, Edit *edit, PriceRule *draft)
{
    const PriceRule *stored = change_get(change, &price_rules, draft->key);
    if (change_is_rehearsal(change))
        return;

    Bytes before = message_pack(stored ? stored : blank_rule(draft->key));
    bool differs = !bytes_equal(before, message_pack(draft));
    edit->written->changed += differs;
    if (edit->dry_run)
        return;

    if (differs) {
        draft->version++;
        change_put(change, &price_rules, draft->key, draft);
        change_publish(change, RULES_TOPIC, draft->key, draft);
    }
    edit->rule = draft;
    if (draft->version > 0)
        APPEND(edit->written, rules, stamp_of(draft));
}

void rule_clear(PriceRule *draft)
{
    draft->body_case = PRICE_RULE__BODY__NOT_SET;
    draft->coupon = NULL;
}

/* A SKU's rule outlives its price for as long as a campaign names it. */
bool rule_exists(const PriceRule *rule)
{
    if (!rule || rule->body_case == PRICE_RULE__BODY__NOT_SET)
        return false;
    return rule->body_case != PRICE_RULE__BODY_SKU || priced_sku(rule);
}

RuleStamp *stamp_of(const PriceRule *rule)
{
    RuleStamp *stamp = rule_stamp_new();
    stamp->key = rule->key;
    stamp->version = rule->version;
    return stamp;
}

const Problem *read_id(const Request *request, const char *name, long max_length, const char **id)
{
    *id = request_parameter(request, name);
    if (g_utf8_strlen(*id, -1) > max_length)
        return problem_in_field(text_format("/%s", name),
                                "The %s in the path is longer than %ld characters.", name,
                                max_length);
    return NULL;
}

/* Staff see their own write without waiting for its event, and even while Kafka is down. */
static void drop_cached(const RulesWritten *written)
{
    const char **keys = NEW_ARRAY(const char *, written->n_rules);
    for (size_t i = 0; i < written->n_rules; i++)
        keys[i] = written->rules[i]->key;
    cache_drop(keys, written->n_rules);
}

const Problem *edit_run(Decision *decide, Edit *edit)
{
    const Problem *problem = store_run(decide, edit);
    if (!problem && !edit->dry_run && edit->written->changed > 0)
        drop_cached(edit->written);
    return problem;
}

const Problem *edit_and_reply(Request *request, Decision *decide, Edit *edit)
{
    const Problem *problem = edit_run(decide, edit);
    return problem ? problem : reply(request, edit->written);
}

const Problem *rule_read(const char *key, const char *what, const PriceRule **rule)
{
    const Problem *problem = store_read(&price_rules, key, (void *)rule, NULL);
    if (problem)
        return problem;
    return rule_exists(*rule) ? NULL : problem_not_found(what);
}

const Problem *rules_list(const char *prefix, const PageRequest *query, RulePage *page)
{
    int64_t wanted = query->limit ? query->limit : DEFAULT_PAGE_SIZE;
    *page = (RulePage){.next_cursor = query->cursor};
    for (int reads = 0; reads < MAX_READS_FOR_A_PAGE; reads++) {
        StorePage rows;
        const Problem *problem = store_list(&price_rules, prefix, page->next_cursor,
                                            wanted - (int64_t)page->count, &rows);
        if (problem)
            return problem;

        for (size_t i = 0; i < rows.count; i++) {
            if (rule_exists(rows.states[i]))
                PUSH(page->rules, page->count, rows.states[i]);
        }
        page->next_cursor = rows.next_cursor;
        if ((int64_t)page->count == wanted || text_is_empty(page->next_cursor))
            break;
    }
    return NULL;
}
