#include "tests/unit/order/shop.h"

#include "common/base/secret.h"
#include "common/price/stored_rules.h"
#include "common/service/shop.h"
#include "services/order/declines.h"

Scene *scene;

void *parse(const MessageType *type, const char *json)
{
    void *message;
    const Problem *problem = codec_from_json(type, bytes_of(json), (void *)&message);
    assert_string_equal(problem ? problem->detail : "", "");
    return message;
}

static PriceRule *new_rule(const char *key)
{
    PriceRule *rule = price_rule_new();
    rule->key = key;
    return rule;
}

void set_price(const char *sku, int64_t price)
{
    SkuPricing *pricing = sku_pricing_new();
    pricing->sheet = price_sheet_new();
    price_sheet_set_price(pricing->sheet, price);
    PriceRule *rule = new_rule(sku_key(sku));
    price_rule_set_sku(rule, pricing);
    scene_put(scene, &price_rules, rule->key, rule);
}

void set_account_price(const char *price_list, const char *sku, int64_t price)
{
    AccountPrice *own = account_price_new();
    account_price_set_price(own, price);
    PriceRule *rule = new_rule(account_price_key(price_list, sku));
    price_rule_set_account_price(rule, own);
    scene_put(scene, &price_rules, rule->key, rule);
}

void set_coupon(const char *code, const char *json)
{
    PriceRule *rule = new_rule(coupon_key(code));
    price_rule_set_coupon(rule, parse(&coupon__descriptor, json));
    scene_put(scene, &price_rules, rule->key, rule);
}

int open_shop(void **state)
{
    assert_null(settings_load((const Setting *const[]){decline_settings, NULL}, 0, NULL));
    (void)state;
    shop.currency = "TRY";
    shop.prices_include_tax = true;
    scene = scene_new(OPENING_TIME);
    set_price("mug", 1000);
    set_price("pen", 500);
    return 0;
}

Admission *checkout_of(const char *lines, int64_t expected_total)
{
    const char *json =
        text_format("{\"email\": \"isil@example.com\", \"payment_method\": \"pm_card_visa\","
                    " \"shipping_address\": {\"name\": \"Işıl\", \"line1\": \"Moda Cd. 1\","
                    " \"city\": \"İstanbul\", \"postal_code\": \"34710\", \"country\": \"TR\"},"
                    " \"lines\": %s, \"expected_total\": %lld}",
                    lines, (long long)expected_total);
    Admission *checkout = NEW(Admission);
    checkout->request = parse(&checkout_request__descriptor, json);
    checkout->number = "100001";
    checkout->patience_ms = 5 * SECONDS;
    return checkout;
}

Admission *one_mug(void)
{
    return checkout_of("[{\"sku\": \"mug\", \"quantity\": 1}]", 1000);
}

CheckoutRequest *body_of(Admission *checkout)
{
    return (CheckoutRequest *)checkout->request;
}

const char *code_of(const Problem *problem)
{
    return problem ? problem->code : "";
}

const char *admit(Admission *checkout, const char *key)
{
    checkout->id = id_new();
    checkout->claims = claims_for(checkout->request, checkout->buyer.customer_id, key);
    return code_of(scene_run(scene, admit_checkout, checkout));
}

const Order *conclude(Outcome outcome)
{
    assert_null(scene_run(scene, record_outcome, &outcome));
    return outcome.order;
}

const Order *decline(const Admission *checkout)
{
    return conclude((Outcome){
        .order_id = checkout->id, .failure = problem_declined(""), .holds = HOLDS_STOCK_AND_MONEY});
}

const Order *challenge(const Admission *checkout)
{
    NextAction *action = next_action_new();
    action->type = "use_stripe_sdk";
    return conclude((Outcome){.order_id = checkout->id,
                              .next_action = action,
                              .challenge_timeout_ms = 15 * MINUTES,
                              .only_if_pending = true});
}

const char *place(Admission *checkout)
{
    assert_string_equal(admit(checkout, id_new()), "");
    conclude((Outcome){.order_id = checkout->id});
    return checkout->id;
}

Order *stored(const char *id)
{
    return scene_get(scene, &orders, id);
}

const char *status_of(const char *id)
{
    return enum_name(&order_status__descriptor, (int)stored(id)->status);
}

void hear(EventHandler *handle, const MessageType *type, const char *id, const char *fields)
{
    const char *json = text_format("{\"order_id\": \"%s\"%s%s}", id, *fields ? ", " : "", fields);
    assert_null(scene_deliver(scene, handle, id, parse(type, json)));
}
