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

const Problem *load_stored_rules(CacheLoad *loads, size_t count)
{
    const char **keys = NEW_ARRAY(const char *, count);
    for (size_t i = 0; i < count; i++) {
        keys[i] = loads[i].key;
        APPEND(&loads[i], tags, loads[i].key);
    }

    Rows *rows;
    const Problem *problem = sql_run(SQL("SELECT wanted.position - 1, state"
                                         "  FROM unnest($1) WITH ORDINALITY wanted (key, position)"
                                         "  JOIN price_rules USING (key)",
                                         sql_texts(keys, count)),
                                     &rows);
    if (problem)
        return problem;

    for (size_t row = 0; row < rows_count(rows); row++)
        loads[rows_integer(rows, row, 0)].value = rows_bytes(rows, row, 1);
    return NULL;
}
