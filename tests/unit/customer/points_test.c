#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <glib.h>

#include "common/service/shop.h"
#include "common/store/scene.h"
#include "proto/customer_events.pb-c.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "services/customer/accounts.h"
#include "services/customer/purchases.h"

typedef struct Delivery {
    EventHandler *handle;
    void *message;
} Delivery;

static OrderSummary *order_by(const char *customer_id)
{
    OrderSummary *order = order_summary_new();
    order->id = "order";
    order->customer_id = customer_id;
    order->total = 100000;
    return order;
}

static Delivery placed_by(const char *customer_id)
{
    OrderPlaced *event = order_placed_new();
    event->order = order_by(customer_id);
    return (Delivery){on_order_placed, event};
}

static Delivery captured(void)
{
    PaymentCaptured *event = payment_captured_new();
    event->order_id = "order";
    return (Delivery){on_payment_captured, event};
}

static Delivery refunded_in_all(int64_t total_refunded)
{
    OrderRefunded *event = order_refunded_new();
    event->order = order_by("ayse");
    event->total_refunded = total_refunded;
    return (Delivery){on_order_refunded, event};
}

static Delivery cancelled(void)
{
    OrderCancelled *event = order_cancelled_new();
    event->order = order_by("ayse");
    return (Delivery){on_order_cancelled, event};
}

static Scene *scene_with_account(void)
{
    Scene *scene = scene_new(time_now());
    Account *account = account_new();
    account->id = "ayse";
    scene_put(scene, &accounts, account->id, account);
    return scene;
}

static void deliver(Scene *scene, Delivery delivery)
{
    assert_null(scene_deliver(scene, delivery.handle, "order", delivery.message));
}

static int64_t balance(Scene *scene)
{
    return ((Account *)scene_get(scene, &accounts, "ayse"))->points;
}

/* Delivers every event twice, in many orders. */
static void assert_points(int64_t expected, const Delivery *events, size_t count)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(4);
    for (int round = 0; round < 200; round++) {
        Scene *scene = scene_with_account();
        size_t *left = NEW_ARRAY(size_t, 2 * count);
        for (size_t i = 0; i < 2 * count; i++)
            left[i] = i % count;
        for (int remaining = (int)(2 * count); remaining > 0; remaining--) {
            int chosen = g_rand_int_range(random, 0, remaining);
            deliver(scene, events[left[chosen]]);
            left[chosen] = left[remaining - 1];
            assert_true(balance(scene) >= 0 && balance(scene) <= 100);
        }
        assert_int_equal(balance(scene), expected);
    }
}

#define ASSERT_POINTS(expected, ...)                                                               \
    assert_points(expected, (Delivery[]){__VA_ARGS__}, COUNT_OF(((Delivery[]){__VA_ARGS__})))

static void points_come_with_the_capture(void **)
{
    ASSERT_POINTS(0, placed_by("ayse"));
    ASSERT_POINTS(100, placed_by("ayse"), captured());
}

static void refunds_take_their_share_back(void **)
{
    ASSERT_POINTS(90, placed_by("ayse"), captured(), refunded_in_all(10000));
    ASSERT_POINTS(98, placed_by("ayse"), captured(), refunded_in_all(600), refunded_in_all(1200));
}

static void a_cancel_takes_them_all(void **)
{
    ASSERT_POINTS(0, placed_by("ayse"), captured(), refunded_in_all(10000), cancelled());
}

static void a_guest_earns_nobody_any(void **)
{
    ASSERT_POINTS(0, placed_by(""), captured());
}

static void set_rate(const char *major_units)
{
    char *arguments[] = {"test", "--spend-per-point", (char *)major_units};
    assert_null(settings_load((const Setting *[]){points_settings, NULL}, 3, arguments));
}

static void an_order_keeps_its_rate_and_each_change_is_told_once(void **)
{
    Scene *scene = scene_with_account();
    deliver(scene, placed_by("ayse"));
    deliver(scene, captured());
    set_rate("1");
    deliver(scene, refunded_in_all(10000));
    deliver(scene, refunded_in_all(10000));

    const PointsChanged *last = scene_last(scene, &points_changed__descriptor);
    assert_int_equal(scene_count(scene, &points_changed__descriptor), 2);
    assert_int_equal(last->change, -10);
    assert_int_equal(last->balance, 90);
}

static int give_a_point_for_ten(void **)
{
    shop.currency = "TRY";
    set_rate("10");
    return 0;
}

#define TEST(function) cmocka_unit_test_setup(function, give_a_point_for_ten)

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(points_come_with_the_capture),
        TEST(refunds_take_their_share_back),
        TEST(a_cancel_takes_them_all),
        TEST(a_guest_earns_nobody_any),
        TEST(an_order_keeps_its_rate_and_each_change_is_told_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
