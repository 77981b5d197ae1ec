#include "common/price/stored_rules.h"

const Aggregate price_rules = {.table = "price_rules", .type = &price_rule__descriptor};

const Problem *on_price_rule(Change *change, const Event *event)
{
    PriceRule *rule = event->message;
    const PriceRule *known = change_get(change, &price_rules, rule->key);
    if (!known || known->version < rule->version)
        change_put(change, &price_rules, rule->key, rule);
    return NULL;
}

const PriceRule *lookup_stored_rule(void *change, const char *key)
{
    return change_peek(change, &price_rules, key);
}
