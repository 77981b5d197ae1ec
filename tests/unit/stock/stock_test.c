#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/store/scene.h"
#include "services/stock/stock.h"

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
    const char *text = g_strdelimit(text_copy(json), "'", '"');
    assert_null(codec_from_json(type, bytes_of(text), (void *)&message));
    return message;
}

static const Problem *set_if(const char *sku, const char *json, const char *if_match)
{
    Recount recount = {sku, parse(&stock_setting__descriptor, json), if_match, NULL};
    return scene_run(scene, decide_recount, &recount);
}

static void stock(const char *sku, int on_hand)
{
    assert_null(set_if(sku, text_format("{'on_hand':%d}", on_hand), NULL));
}

/* Gives the short SKUs, or the problem's code, or "" if it is reserved. */
static const char *reserve_items(const char *order, const char *items)
{
    const char *json = text_format("{'order_id':'%s','items':[%s]}", order, items);
    Reserving reserving;
    const Problem *problem = reserving_from(parse(&reserve_request__descriptor, json), &reserving);
    if (!problem)
        problem = scene_run(scene, decide_reserve, &reserving);
    if (problem)
        return problem->code;

    Buffer skus = {0};
    for (size_t i = 0; i < reserving.reply->n_short_skus; i++)
        buffer_add_format(&skus, "%s;", reserving.reply->short_skus[i]);
    return buffer_text(&skus);
}

static const char *item(const char *sku, int quantity)
{
    return text_format("{'sku':'%s','quantity':%d}", sku, quantity);
}

static const char *reserve(const char *order, const char *sku, int quantity)
{
    return reserve_items(order, item(sku, quantity));
}

static void fail_order(const char *order)
{
    void *event = parse(&order_failed__descriptor, text_format("{'order_id':'%s'}", order));
    assert_null(scene_deliver(scene, on_order_failed, order, event));
}

static void cancel(const char *order)
{
    void *event = parse(&order_cancelled__descriptor, text_format("{'order':{'id':'%s'}}", order));
    assert_null(scene_deliver(scene, on_order_cancelled, order, event));
}

static const Problem *ship(const char *order)
{
    void *event = parse(&order_shipped__descriptor, text_format("{'order':{'id':'%s'}}", order));
    return scene_deliver(scene, on_order_shipped, order, event);
}

static void refund(const char *order, const char *id, const char *line, bool restock)
{
    OrderRefunded *event =
        parse(&order_refunded__descriptor,
              text_format("{'order':{'id':'%s'},'refund_id':'%s','lines':[%s]}", order, id, line));
    event->restock = restock;
    assert_null(scene_deliver(scene, on_order_refunded, order, event));
}

static void expect_level(const char *sku, int64_t on_hand, int64_t reserved)
{
    const Level *level = scene_get(scene, &levels, sku);
    assert_non_null(level);
    assert_int_equal(level->on_hand, on_hand);
    assert_int_equal(level->reserved, reserved);
}

static void reserves_all_or_nothing(void **state)
{
    (void)state;
    stock("a", 5);
    stock("b", 1);
    const char *items = text_format("%s,%s,%s", item("unknown", 1), item("a", 2), item("b", 2));
    assert_string_equal(reserve_items("1", items), "b;unknown;");
    expect_level("a", 5, 0);
    assert_null(scene_get(scene, &reservations, "1"));
    assert_null(scene_get(scene, &levels, "unknown"));
}

static void adds_up_lines_of_one_sku(void **state)
{
    (void)state;
    stock("a", 5);
    assert_string_equal(reserve_items("1", text_format("%s,%s", item("a", 3), item("a", 3))), "a;");
    assert_string_equal(reserve_items("2", text_format("%s,%s", item("a", 3), item("a", 2))), "");
    expect_level("a", 5, 5);
}

static void refuses_quantities_below_one(void **state)
{
    (void)state;
    stock("a", 5);
    assert_string_equal(reserve("1", "a", 0), "invalid_field");
    assert_string_equal(reserve("1", "a", -5), "invalid_field");
}

static void repeats_change_nothing(void **state)
{
    (void)state;
    stock("a", 3);
    assert_string_equal(reserve("1", "a", 2), "");
    assert_string_equal(reserve("1", "a", 2), "");
    expect_level("a", 3, 2);
    fail_order("1");
    fail_order("1");
    cancel("1");
    expect_level("a", 3, 0);
}

static void remembers_a_release_that_came_first(void **state)
{
    (void)state;
    stock("a", 3);
    fail_order("1");
    assert_string_equal(reserve("1", "a", 2), "released");
    expect_level("a", 3, 0);
}

static void ships_once_and_for_good(void **state)
{
    (void)state;
    stock("a", 5);
    reserve("1", "a", 2);
    assert_null(ship("1"));
    assert_null(ship("1"));
    cancel("1");
    assert_string_equal(reserve("1", "a", 2), "");
    expect_level("a", 3, 0);
}

static void parks_a_shipment_of_released_stock(void **state)
{
    (void)state;
    stock("a", 5);
    reserve("1", "a", 2);
    cancel("1");
    assert_true(problem_is(ship("1"), "released"));
    expect_level("a", 5, 0);
}

static void restocks_each_refund_once_up_to_what_was_shipped(void **state)
{
    (void)state;
    stock("a", 5);
    reserve("1", "a", 3);
    refund("1", "early", item("a", 1), true);
    ship("1");
    refund("1", "kept", item("a", 1), false);
    refund("1", "foreign", item("b", 1), true);
    expect_level("a", 2, 0);
    refund("1", "first", item("a", 1), true);
    refund("1", "first", item("a", 1), true);
    expect_level("a", 3, 0);
    refund("1", "second", item("a", 9), true);
    expect_level("a", 5, 0);
}

static void switches_tracking_while_orders_hold_it(void **state)
{
    (void)state;
    stock("a", 2);
    reserve("1", "a", 2);
    assert_null(set_if("a", "{'tracked':false}", NULL));
    assert_string_equal(reserve("2", "a", 100), "");
    ship("1");
    expect_level("a", 0, 100);
    assert_true(problem_is(set_if("a", "{'on_hand':99}", NULL), "below_reserved"));
    stock("a", 101);
    ship("2");
    expect_level("a", 1, 0);
}

static void refuses_a_stale_etag(void **state)
{
    (void)state;
    assert_true(problem_is(set_if("a", "{'on_hand':5}", "*"), "precondition_failed"));
    stock("a", 5);
    reserve("1", "a", 1);
    assert_true(problem_is(set_if("a", "{'on_hand':9}", "\"1\""), "precondition_failed"));
    assert_null(set_if("a", "{'on_hand':9}", "\"7\", W/\"2\""));
    expect_level("a", 9, 1);
}

/* Gives the result as JSON, or the problem's code and pointer. */
static const char *import(const char *items, const char *flags)
{
    const char *json = text_format("{'items':[%s]%s}", items, flags);
    Importing importing = {.import = parse(&stock_import__descriptor, json)};
    const Problem *problem = import_check(importing.import);
    if (!problem)
        problem = scene_run(scene, decide_import, &importing);
    if (problem)
        return text_format("%s %s", problem->code, problem->errors[0].pointer);
    return g_strdelimit(text_from(codec_to_json(importing.result)), "\"", '\'');
}

static void imports_only_new_skus_unless_told(void **state)
{
    (void)state;
    stock("old", 5);
    const char *items = "{'sku':'new','on_hand':1},{'sku':'old','on_hand':2}";
    assert_string_equal(import(items, ",'dry_run':true"), "{'created':1,'updated':0,'skipped':1}");
    assert_null(scene_get(scene, &levels, "new"));
    assert_string_equal(import(items, ""), "{'created':1,'updated':0,'skipped':1}");
    expect_level("old", 5, 0);
    assert_string_equal(import(items, ",'overwrite':true"),
                        "{'created':0,'updated':2,'skipped':0}");
    expect_level("old", 2, 0);
}

static void a_bad_row_stops_the_whole_import(void **state)
{
    (void)state;
    stock("old", 5);
    reserve("1", "old", 3);
    const char *items = "{'sku':'new','on_hand':1},{'sku':'old','on_hand':2}";
    assert_string_equal(import(items, ",'overwrite':true"), "below_reserved /items/1/on_hand");
    assert_string_equal(import(text_format("%s,%s", items, items), ""),
                        "invalid_field /items/2/sku");
    assert_string_equal(import("{'sku':'new'}", ""), "invalid_field /items/0/on_hand");
    assert_null(scene_get(scene, &levels, "new"));
}

static void publishes_many_changes_as_one(void **state)
{
    (void)state;
    Skus skus = {(const char *[]){"a"}, 1};
    stock("a", 5);
    reserve("1", "a", 1);
    reserve("2", "a", 1);
    assert_null(scene_run(scene, decide_publish, &skus));
    ship("1");
    assert_null(scene_run(scene, decide_publish, &skus));
    assert_int_equal(scene_count(scene, &stock_level_changed__descriptor), 1);
    const StockLevelChanged *first = scene_last(scene, &stock_level_changed__descriptor);
    assert_int_equal(first->available, 3);

    cancel("2");
    assert_null(scene_run(scene, decide_publish, &skus));
    const StockLevelChanged *second = scene_last(scene, &stock_level_changed__descriptor);
    assert_int_equal(second->available, 4);
    assert_true(second->version > first->version);
}

enum {
    ORDERS = 200
};

static int64_t held_by_orders(void)
{
    int64_t held = 0;
    for (int order = 0; order < ORDERS; order++) {
        const Reservation *reservation = scene_get(scene, &reservations, text_format("%d", order));
        if (reservation && reservation->status == RESERVATION_STATUS_HELD)
            held += reservation->items[0]->quantity;
    }
    return held;
}

static void no_history_oversells(void **state)
{
    (void)state;
    g_autoptr(GRand) random = g_rand_new_with_seed(2);
    stock("a", 20);
    for (int step = 0; step < 2 * ORDERS; step++) {
        const char *order = text_format("%d", step / 3 + g_rand_int_range(random, 0, 4));
        int amount = g_rand_int_range(random, 1, 9);
        int action = g_rand_int_range(random, 0, 12);
        if (action < 6)
            reserve(order, "a", amount);
        else if (action < 7)
            cancel(order);
        else if (action < 9)
            ship(order);
        else if (action < 11)
            set_if("a", text_format("{'on_hand':%d}", amount * step / 8), NULL);
        else
            set_if("a", "{'tracked':false}", NULL);

        const Level *level = scene_get(scene, &levels, "a");
        assert_int_equal(level->reserved, held_by_orders());
        assert_true(level_available(level) >= 0);
    }
}

#define SCENE(test) cmocka_unit_test_setup(test, open_scene)

int main(void)
{
    const struct CMUnitTest tests[] = {
        SCENE(reserves_all_or_nothing),
        SCENE(adds_up_lines_of_one_sku),
        SCENE(refuses_quantities_below_one),
        SCENE(repeats_change_nothing),
        SCENE(remembers_a_release_that_came_first),
        SCENE(ships_once_and_for_good),
        SCENE(parks_a_shipment_of_released_stock),
        SCENE(restocks_each_refund_once_up_to_what_was_shipped),
        SCENE(switches_tracking_while_orders_hold_it),
        SCENE(refuses_a_stale_etag),
        SCENE(imports_only_new_skus_unless_told),
        SCENE(a_bad_row_stops_the_whole_import),
        SCENE(publishes_many_changes_as_one),
        SCENE(no_history_oversells),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
