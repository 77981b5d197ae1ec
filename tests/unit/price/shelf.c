#include "tests/unit/price/shelf.h"

#include <glib.h>

#include "common/codec/codec.h"
#include "common/price/shipping.h"

PriceContext context;

static PriceRule **rules;
static size_t n_rules;

static PriceRule *find(const char *key)
{
    for (size_t i = 0; i < n_rules; i++) {
        if (text_equal(rules[i]->key, key))
            return rules[i];
    }
    return NULL;
}

static const PriceRule *lookup(void *source, const char *key)
{
    (void)source;
    return find(key);
}

static PriceRule *rule_for(const char *key)
{
    if (!find(key)) {
        PUSH(rules, n_rules, price_rule_new());
        rules[n_rules - 1]->key = key;
    }
    return find(key);
}

static void *parsed(const MessageType *type, const char *json)
{
    void *message;
    const Problem *problem =
        codec_from_json(type, bytes_of(g_strdelimit(text_copy(json), "'", '"')), &message);
    if (problem)
        fail_msg("%s in %s", problem->detail, json);
    return message;
}

Time at(const char *time)
{
    Time moment;
    assert_true(time_parse(time, &moment));
    return moment;
}

int empty_shelf(void **state)
{
    (void)state;
    rules = NULL;
    n_rules = 0;
    context = (PriceContext){.lookup = lookup, .now = at("2027-01-15T12:00:00Z")};
    shop.currency = "TRY";
    shop.prices_include_tax = true;
    return 0;
}

void given_sheet(const char *sku, const char *json)
{
    SkuPricing *pricing = sku_pricing_new();
    pricing->sheet = parsed(&price_sheet__descriptor, json);
    price_rule_set_sku(rule_for(sku_key(sku)), pricing);
}

void given_campaign(const char *sku, const char *id, int percent, Time starts_at, Time ends_at)
{
    SkuCampaign *campaign = sku_campaign_new();
    campaign->id = id;
    campaign->percent = percent * INT64_C(10000);
    campaign->starts_at = starts_at;
    campaign->ends_at = ends_at;
    SkuPricing *pricing = rule_for(sku_key(sku))->sku;
    APPEND(pricing, campaigns, campaign);
}

void given_account_price(const char *list, const char *sku, const char *json)
{
    price_rule_set_account_price(rule_for(account_price_key(list, sku)),
                                 parsed(&account_price__descriptor, json));
}

void given_coupon(const char *code, const char *json)
{
    price_rule_set_coupon(rule_for(coupon_key(code)), parsed(&coupon__descriptor, json));
}

void given_shipping(const char *id, const char *json)
{
    ShippingMethods__MethodsEntry *entry =
        message_new(&shipping_methods__methods_entry__descriptor);
    entry->key = id;
    entry->value = parsed(&shipping_method__descriptor, json);

    PriceRule *rule = rule_for(SHIPPING_KEY);
    ShippingMethods *all = shipping_methods_of(rule);
    APPEND(all, methods, entry);
    price_rule_set_shipping(rule, all);
}

QuoteRequest *request_of(const char *json)
{
    return parsed(&quote_request__descriptor, json);
}

Priced priced_as(const char *json)
{
    Priced priced;
    const Problem *problem = price_quote(&context, request_of(json), &priced);
    if (problem)
        fail_msg("%s in %s", problem->detail, json);
    return priced;
}

const Quote *quote_of(const char *json)
{
    return priced_as(json).quote;
}

const Problem *refusal_of(const char *json)
{
    Priced priced;
    const Problem *problem = price_quote(&context, request_of(json), &priced);
    assert_non_null(problem);
    return problem;
}

void assert_refused_at(const char *pointer, const char *json)
{
    const Problem *problem = refusal_of(json);
    assert_int_equal(problem->status, 422);
    assert_string_equal(problem->errors[0].pointer, pointer);
}
