#include "services/order/rules.h"

#include "common/price/stored_rules.h"
#include "common/store/store.h"
#include "proto/order_api.pb-c.h"

static const Problem *select_rules(const OrderRulesCheck *check, Rows **rows)
{
    const char **keys = NEW_ARRAY(const char *, check->n_rules);
    for (size_t i = 0; i < check->n_rules; i++)
        keys[i] = check->rules[i]->key;
    return sql_run(SQL("SELECT rules.state"
                       " FROM unnest($1::text[]) WITH ORDINALITY AS wanted (key, position)"
                       " LEFT JOIN price_rules rules ON rules.key = wanted.key"
                       " ORDER BY wanted.position",
                       sql_texts(keys, check->n_rules)),
                   rows);
}

const Problem *check_rules(Request *request)
{
    const OrderRulesCheck *check = request->input;
    Rows *rows;
    const Problem *problem = select_rules(check, &rows);
    if (problem)
        return problem;

    OrderRulesMissing *answer = order_rules_missing_new();
    for (size_t i = 0; i < check->n_rules; i++) {
        /* An absent rule reads as a blank one, at version 0. */
        const PriceRule *rule = message_unpack(&price_rule__descriptor, rows_bytes(rows, i, 0));
        if (!rule || rule->version < check->rules[i]->version)
            answer->missing++;
    }
    return reply(request, answer);
}

typedef struct Pricing {
    const QuoteRequest *request;
    Priced priced;
} Pricing;

static const Problem *price_request(Change *change, void *input)
{
    Pricing *pricing = input;
    PriceContext context = {
        .lookup = lookup_stored_rule, .source = change, .now = change_now(change)};
    return price_quote(&context, pricing->request, &pricing->priced);
}

const Problem *quote_from_own_rules(Request *request)
{
    Pricing pricing = {.request = request->input};
    const Problem *problem = store_run(price_request, &pricing);
    return problem ? problem : reply(request, pricing.priced.quote);
}
