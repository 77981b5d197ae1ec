#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/store/scene.h"
#include "proto/stock_events.pb-c.h"
#include "services/catalog/batch.h"
#include "services/catalog/display.h"
#include "services/catalog/document.h"
#include "services/catalog/handlers.h"
#include "services/catalog/listing.h"
#include "services/catalog/opensearch.h"
#include "services/catalog/query.h"

static Scene *scene;

static int open_scene(void **state)
{
    (void)state;
    scene = scene_new(1);
    return 0;
}

/* Tests write JSON with single quotes. */
static void *parse(const MessageType *type, const char *json)
{
    void *message = NULL;
    assert_null(codec_from_json(type, bytes_of(g_strdelimit(text_copy(json), "'", '"')), &message));
    return message;
}

static ProductImportResult *import(const char *items)
{
    Importing importing = {parse(&product_import__descriptor, text_format("{'items':[%s]}", items)),
                           NULL};
    assert_null(scene_run(scene, decide_import, &importing));
    return importing.result;
}

static void price(const char *sku, int64_t version, int amount, SkuCampaign *campaign)
{
    PriceRule *rule =
        parse(&price_rule__descriptor,
              text_format("{'key':'sku:%s','sku':{'sheet':{'price':%d}}}", sku, amount));
    rule->version = version;
    if (campaign)
        APPEND(rule->sku, campaigns, campaign);
    assert_null(scene_deliver(scene, on_pricing_rule, rule->key, rule));
}

static void stock(const char *sku, int64_t version, int64_t available)
{
    StockLevelChanged *level = stock_level_changed_new();
    level->sku = sku;
    level->version = version;
    level->tracked = true;
    level->available = available;
    assert_null(scene_deliver(scene, on_stock_level, sku, level));
}

static SkuCampaign *campaign_of(int64_t percent, Time starts_at, Time ends_at)
{
    SkuCampaign *campaign = sku_campaign_new();
    campaign->percent = percent * 10000;
    campaign->starts_at = starts_at;
    campaign->ends_at = ends_at;
    return campaign;
}

static Listing *listing_of(const char *handle)
{
    Listing *listing = scene_get(scene, &listings, handle);
    assert_non_null(listing);
    return listing;
}

static SearchDocument *document_now(const char *handle)
{
    const Listing *listing = listing_of(handle);
    g_autoptr(GHashTable) by_sku = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < listing->product->n_skus; i++) {
        const char *sku = listing->product->skus[i];
        g_hash_table_insert(by_sku, (void *)sku, scene_get(scene, &offers, sku));
    }
    return document_of(handle, listing, by_sku, 1);
}

static void an_import_adds_and_never_removes(void **state)
{
    (void)state;
    const char *top = "{'handle':'top','title':'Top','skus':['S','L'],'category':'Tops'}";
    assert_int_equal(import(top)->created, 1);
    assert_int_equal(import(top)->updated, 0);
    assert_int_equal(import("{'title':'Top - L','skus':['L'],'title_is_of_sku':true}")->updated, 0);
    assert_int_equal(import("{'handle':'top','title':'Shirt','skus':['M']}")->updated, 1);

    const Product *product = listing_of("top")->product;
    assert_string_equal(product->title, "Shirt");
    assert_string_equal(product->category, "Tops");
    assert_int_equal(product->n_skus, 3);
}

static void skus_with_one_slug_get_products_of_their_own(void **state)
{
    (void)state;
    const char *items = "{'title':'a','skus':['A_1']},{'title':'b','skus':['a-1']}";
    assert_int_equal(import(items)->created, 2);
    assert_int_equal(import(items)->created, 0);
    assert_string_equal(listing_of("a-1")->product->title, "a");
}

static void old_events_and_ordinary_sales_change_no_document(void **state)
{
    (void)state;
    import("{'title':'Mug','skus':['mug']}");
    price("mug", 2, 500, NULL);
    stock("mug", 5, 9);
    int64_t revision = listing_of("mug")->revision;

    price("mug", 1, 900, NULL);
    stock("mug", 4, 0);
    stock("mug", 6, 1);
    assert_int_equal(listing_of("mug")->revision, revision);
    assert_int_equal(document_now("mug")->prices[0]->price, 500);

    stock("mug", 7, 0);
    assert_true(listing_of("mug")->revision > revision);
    assert_false(document_now("mug")->in_stock);
}

static void a_change_during_indexing_stays_unindexed(void **state)
{
    (void)state;
    import("{'title':'Mug','skus':['mug'],'category':'Cups'}");
    Listing *sent = listing_of("mug");
    IndexBatch batch = {.handles = (const char *[]){"mug"}, .listings = &sent, .count = 1};
    import("{'title':'Mug','skus':['mug'],'category':'Mugs'}");
    assert_null(scene_run(scene, decide_indexed, &batch));
    assert_true(listing_of("mug")->unindexed);
    assert_int_equal(listing_of("mug")->n_categories, 2);

    sent = listing_of("mug");
    assert_null(scene_run(scene, decide_indexed, &batch));
    assert_false(listing_of("mug")->unindexed);
}

static void a_document_holds_every_coming_price(void **state)
{
    (void)state;
    import("{'handle':'top','title':'Top','skus':['S','M','L']}");
    price("S", 1, 100, NULL);
    price("M", 1, 900, NULL);
    price("L", 1, 1000, campaign_of(30, 100, 200));
    stock("M", 1, 1);
    stock("L", 1, 1);

    const SearchDocument *document = document_now("top");
    static const int64_t expected[][3] = {{0, 100, 900}, {100, 200, 700}, {200, FOR_EVER, 900}};
    assert_int_equal(document->n_prices, COUNT_OF(expected));
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_int_equal(document->prices[i]->from, expected[i][0]);
        assert_int_equal(document->prices[i]->until, expected[i][1]);
        assert_int_equal(document->prices[i]->price, expected[i][2]);
        assert_int_equal(document->prices[i]->on_sale, i == 1);
    }
}

static const PriceRule *pay_800(void *, const char *)
{
    return parse(&price_rule__descriptor, "{'key':'k','account_price':{'price':800}}");
}

static void an_accounts_price_gives_way_to_a_cheaper_campaign(void **state)
{
    (void)state;
    import("{'title':'Mug','skus':['mug']}");
    price("mug", 1, 1000, campaign_of(30, 100, 200));
    const Display *display = display_decode(document_now("mug")->detail);

    Time until = FOR_EVER;
    const ProductView *before =
        display_view(display, &(PriceContext){pay_800, NULL, 99, "a"}, &until);
    assert_int_equal(before->variants[0]->sheet->price, 800);
    assert_int_equal(until, 100);
    assert_int_equal(display_card(display, &(PriceContext){pay_800, NULL, 100, "a"}, &until)->price,
                     700);
    assert_int_equal(display_card(display, &(PriceContext){.now = 99}, &until)->price, 1000);
}

static void a_cursor_fits_only_its_own_order(void **state)
{
    (void)state;
    ProductQuery *query = parse(&product_query__descriptor, "{}");
    query_normalize(query);
    Search search = {.query = query, .forgives_typos = true};
    query->cursor = search_cursor(&search, json_pack("[s, s]", "ş?>~", "mug"));
    assert_null(search_begin(query, 1, &search));
    assert_true(search.forgives_typos);
    assert_string_equal(json_string_value(json_array_get(search.after, 0)), "ş?>~");

    query->sort = PRODUCT_ORDER_NEWEST;
    assert_true(problem_is(search_begin(query, 1, &search), "invalid_field"));
    query->cursor = "!";
    assert_true(problem_is(search_begin(query, 1, &search), "invalid_field"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_import_adds_and_never_removes, open_scene),
        cmocka_unit_test_setup(skus_with_one_slug_get_products_of_their_own, open_scene),
        cmocka_unit_test_setup(old_events_and_ordinary_sales_change_no_document, open_scene),
        cmocka_unit_test_setup(a_change_during_indexing_stays_unindexed, open_scene),
        cmocka_unit_test_setup(a_document_holds_every_coming_price, open_scene),
        cmocka_unit_test_setup(an_accounts_price_gives_way_to_a_cheaper_campaign, open_scene),
        cmocka_unit_test(a_cursor_fits_only_its_own_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
