#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/store/scene.h"
#include "services/pricing/admin.h"
#include "services/pricing/variants.h"

static Scene *scene;

static int new_scene(void **state)
{
    (void)state;
    Time now;
    time_parse("2027-01-15T00:00:00Z", &now);
    scene = scene_new(now);
    return 0;
}

/* `json` has single quotes, and NULL deletes. */
static const RulesWritten *commit(Decision *decide, const MessageType *type, const char *id,
                                  const char *json)
{
    Edit edit = {.id = id};
    if (json)
        assert_null(
            codec_from_json(type, bytes_of(g_strdelimit(text_copy(json), "'", '"')), &edit.body));
    assert_null(scene_run(scene, decide, &edit));
    return edit.written;
}

static void set_price(const char *sku, const char *json)
{
    commit(write_price, &price_sheet__descriptor, sku, json);
}

static int64_t set_campaign(const char *id, const char *skus, int year)
{
    const char *json =
        text_format("{'percent': 10, 'skus': [%s], 'starts_at': '%d-01-01T00:00:00Z',"
                    " 'ends_at': '%d-02-01T00:00:00Z'}",
                    skus, year, year);
    return commit(write_campaign, &campaign__descriptor, id, json)->changed;
}

static PriceRule *stored(const char *key)
{
    return scene_get(scene, &price_rules, key);
}

static size_t published(void)
{
    return scene_count(scene, &price_rule__descriptor);
}

static void a_write_that_changes_nothing_publishes_nothing(void **state)
{
    (void)state;
    set_price("A", "{'price': 100, 'options': {'a': {'x': {}}, 'b': {'y': {}}}}");
    set_price("A", "{'options': {'b': {'y': {}}, 'a': {'x': {}}}, 'price': 100}");
    assert_int_equal(published(), 1);
    assert_int_equal(set_campaign("one", "'A', 'A'", 2027), 2);
    assert_int_equal(set_campaign("two", "'A'", 2027), 2);
    assert_int_equal(set_campaign("one", "'A', 'A'", 2027), 0);
    assert_int_equal(published(), 5);
}

static void versions_go_on_through_a_delete(void **state)
{
    (void)state;
    commit(write_coupon, &coupon__descriptor, "Ten", "{'percent': 10}");
    commit(write_coupon, NULL, "TEN", NULL);
    const PriceRule *deleted = scene_last(scene, &price_rule__descriptor);
    assert_int_equal(deleted->version, 2);
    assert_false(rule_exists(deleted));

    commit(write_coupon, &coupon__descriptor, "ten", "{'percent': 10}");
    assert_int_equal(stored(coupon_key("ten"))->version, 3);
}

static void a_replay_does_not_bring_a_deleted_rule_back(void **state)
{
    (void)state;
    commit(write_coupon, &coupon__descriptor, "ten", "{'percent': 10}");
    PriceRule *created = scene_last(scene, &price_rule__descriptor);
    commit(write_coupon, NULL, "ten", NULL);
    PriceRule *deleted = scene_last(scene, &price_rule__descriptor);

    Scene *copy = scene_new(1);
    assert_null(scene_deliver(copy, on_price_rule, created->key, created));
    assert_true(rule_exists(scene_get(copy, &price_rules, created->key)));
    assert_null(scene_deliver(copy, on_price_rule, deleted->key, deleted));
    assert_null(scene_deliver(copy, on_price_rule, created->key, created));
    assert_false(rule_exists(scene_get(copy, &price_rules, created->key)));
}

static void a_campaign_leaves_the_skus_that_it_no_longer_names(void **state)
{
    (void)state;
    set_price("A", "{'price': 100}");
    set_campaign("sale", "'A', 'B'", 2027);
    set_price("B", "{'price': 100}");
    assert_int_equal(stored(sku_key("B"))->sku->n_campaigns, 1);

    set_campaign("sale", "'B', 'C'", 2027);
    assert_int_equal(stored(sku_key("A"))->sku->n_campaigns, 0);
    commit(write_campaign, NULL, "sale", NULL);
    assert_int_equal(stored(sku_key("B"))->sku->n_campaigns, 0);
    assert_int_equal(stored(sku_key("C"))->body_case, PRICE_RULE__BODY__NOT_SET);
}

static void a_new_campaign_clears_away_those_that_have_ended(void **state)
{
    (void)state;
    set_campaign("old", "'A'", 2027);
    Time later;
    time_parse("2027-06-01T00:00:00Z", &later);
    scene_set_time(scene, later);
    set_campaign("new", "'A'", 2028);
    assert_int_equal(stored(sku_key("A"))->sku->n_campaigns, 1);
    assert_int_equal(set_campaign("old", "'A'", 2027), 0);
}

static void a_price_list_takes_its_dropped_prices_with_it(void **state)
{
    (void)state;
    const MessageType *type = &price_list__descriptor;
    commit(write_price_list, type, "b2b", "{'prices': {'A': {'price': 1}, 'B': {'price': 2}}}");
    commit(write_price_list, type, "b2b", "{'prices': {'B': {'price': 2}}}");
    assert_false(rule_exists(stored(account_price_key("b2b", "A"))));
    assert_int_equal(stored(account_price_key("b2b", "B"))->version, 1);

    commit(write_price_list, NULL, "b2b", NULL);
    assert_false(rule_exists(stored(account_price_key("b2b", "B"))));
}

static void an_import_keeps_what_it_does_not_name(void **state)
{
    (void)state;
    set_price("A", "{'price': 100, 'title': 'Card', 'tax_rate': 20,"
                   " 'tiers': [{'from': 5, 'price': 90}]}");
    commit(write_imported_prices, &price_import__descriptor, NULL,
           "{'items': [{'sku': 'A', 'price': 120}]}");
    const PriceSheet *sheet = stored(sku_key("A"))->sku->sheet;
    assert_int_equal(sheet->price, 120);
    assert_string_equal(sheet->title, "Card");
    assert_int_equal(sheet->tax_rate, 200000);
    assert_int_equal(sheet->n_tiers, 1);
}

static void a_variant_has_one_key_in_whatever_order_it_is_asked(void **state)
{
    (void)state;
    const char *key = variant_key("/v1/quote?sku=A%26B&quantity=5&&paper=mat+350");
    assert_string_equal(key, "paper=mat+350&quantity=5&sku=A%26B");
    assert_string_equal(key, variant_key("/v1/quote?quantity=5&paper=mat+350&sku=A%26B&"));
    assert_string_equal(variant_key("/v1/quote"), "");

    const VariantQuery *variant = variant_from_key(key);
    assert_string_equal(variant->sku, "A&B");
    assert_string_equal(variant->options[0]->value, "mat 350");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_write_that_changes_nothing_publishes_nothing, new_scene),
        cmocka_unit_test_setup(versions_go_on_through_a_delete, new_scene),
        cmocka_unit_test_setup(a_replay_does_not_bring_a_deleted_rule_back, new_scene),
        cmocka_unit_test_setup(a_campaign_leaves_the_skus_that_it_no_longer_names, new_scene),
        cmocka_unit_test_setup(a_new_campaign_clears_away_those_that_have_ended, new_scene),
        cmocka_unit_test_setup(a_price_list_takes_its_dropped_prices_with_it, new_scene),
        cmocka_unit_test_setup(an_import_keeps_what_it_does_not_name, new_scene),
        cmocka_unit_test_setup(a_variant_has_one_key_in_whatever_order_it_is_asked, new_scene),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
