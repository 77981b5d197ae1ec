#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/service/shop.h"
#include "common/store/scene.h"
#include "services/report/report.h"

/* Half an hour into the 8th in Santiago, whose clocks skipped that day's first hour. */
#define PLACED_AT "2024-09-08T04:30:00Z"
#define DAY "2024-09-08"
#define ORDER "'order':{'id':'o','placed_at':'" PLACED_AT "','total':7000}"

typedef struct Step {
    EventHandler *handle;
    const MessageType *type;
    const char *json;
} Step;

/* 50.00 of A, two lines of B at 5.00, and 10.00 of shipping. */
static const Step story[] = {
    {on_order_placed, &order_placed__descriptor,
     "{" ORDER ",'shipping_address':{'name':'n','line1':'l','city':'c','postal_code':'p',"
     "'country':'CL'},'quote':{'lines':[{'sku':'A','quantity':5,'total':5000},"
     "{'sku':'B','quantity':1,'total':500},{'sku':'B','quantity':1,'total':500}]}}"},
    {on_payment_captured, &payment_captured__descriptor, "{'order_id':'o'}"},
    {on_order_refunded, &order_refunded__descriptor,
     "{" ORDER ",'refund_id':'line','amount':2000,"
     "'lines':[{'line':0,'quantity':2,'amount':2000}]}"},
    {on_order_refunded, &order_refunded__descriptor,
     "{" ORDER ",'refund_id':'goodwill','amount':500}"},
    {on_order_cancelled, &order_cancelled__descriptor, "{" ORDER "}"},
    {on_order_refunded, &order_refunded__descriptor,
     "{" ORDER ",'refund_id':'cancel','amount':4500,'for_cancel':true}"},
};

enum {
    STEPS_BEFORE_CANCEL = 4
};

static void tell(Scene *scene, const Step *step)
{
    void *message = NULL;
    const char *json = g_strdelimit(text_copy(step->json), "'", '"');
    assert_null(codec_from_json(step->type, bytes_of(json), (void *)&message));
    assert_null(scene_deliver(scene, step->handle, "o", message));
}

/* Tells each of the first `count` steps twice, in an order that the seed decides. */
static Scene *shuffled_story(int count, guint32 seed)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(seed);
    int *order = NEW_ARRAY(int, 2 * (size_t)count);
    for (int i = 0; i < 2 * count; i++) {
        int place = g_rand_int_range(random, 0, i + 1);
        order[i] = order[place];
        order[place] = i % count;
    }
    Scene *scene = scene_new(1);
    for (int i = 0; i < 2 * count; i++)
        tell(scene, &story[order[i]]);
    return scene;
}

static void assert_product(Scene *scene, const char *sku, int units, int cancelled, int refunded)
{
    const ProductTotals *product = scene_get(scene, &product_totals, text_format(DAY "/%s", sku));
    assert_int_equal(product->units, units);
    assert_int_equal(product->cancelled, cancelled);
    assert_int_equal(product->refunded, refunded);
}

static void refunds_are_shared_out_in_any_order(void **)
{
    for (guint32 seed = 0; seed < 200; seed++) {
        Scene *scene = shuffled_story(STEPS_BEFORE_CANCEL, seed);
        const DayTotals *day = scene_get(scene, &day_totals, DAY);
        assert_string_equal(text_from(codec_to_json(day)),
                            "{\"orders\":1,\"cancelled_orders\":0,\"units\":5,\"gross\":7000,"
                            "\"cancelled\":0,\"refunded\":2500}");
        assert_product(scene, "A", 3, 0, 2300);
        assert_product(scene, "B", 2, 0, 100);
        assert_int_equal(((Sale *)scene_get(scene, &sales, "o"))->status, SALE_STATUS_PAID);
    }
}

static void a_cancel_counts_once_whatever_was_refunded(void **)
{
    for (guint32 seed = 0; seed < 200; seed++) {
        Scene *scene = shuffled_story(COUNT_OF(story), seed);
        const DayTotals *day = scene_get(scene, &day_totals, DAY);
        assert_string_equal(text_from(codec_to_json(day)),
                            "{\"orders\":1,\"cancelled_orders\":1,\"units\":0,\"gross\":7000,"
                            "\"cancelled\":7000,\"refunded\":0}");
        assert_product(scene, "A", 0, 5000, 0);
        assert_product(scene, "B", 0, 1000, 0);
        assert_int_equal(((Sale *)scene_get(scene, &sales, "o"))->refunded, 7000);
    }
}

static void a_day_begins_where_its_orders_do(void **)
{
    assert_string_equal(time_format(calendar_start_of(DAY, 0)), "2024-09-08T04:00:00.000Z");
    for (int later = 0; later < 400; later++) {
        Time start = calendar_start_of(DAY, later);
        assert_string_not_equal(calendar_day_of(start - 1), calendar_day_of(start));
        assert_int_equal(calendar_start_of(calendar_day_of(start), 0), start);
    }
}

int main(void)
{
    shop.time_zone = "America/Santiago";
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(refunds_are_shared_out_in_any_order),
        cmocka_unit_test(a_cancel_counts_once_whatever_was_refunded),
        cmocka_unit_test(a_day_begins_where_its_orders_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
