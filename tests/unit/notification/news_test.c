#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/store/scene.h"
#include "proto/notification_events.pb-c.h"
#include "services/notification/letter.h"
#include "services/notification/news.h"
#include "services/notification/webhook.h"

static OrderRefunded *refund(const char *id, bool for_cancel)
{
    OrderRefunded *refunded = order_refunded_new();
    refunded->order = order_summary_new();
    refunded->order->id = "o1";
    refunded->order->email = "ayse@example.com";
    refunded->refund_id = id;
    refunded->for_cancel = for_cancel;
    return refunded;
}

static Scene *scene_with_endpoint(const char *wanted)
{
    WebhookEndpoint *endpoint = webhook_endpoint_new();
    endpoint->id = "erp";
    APPEND(endpoint, events, wanted);
    WebhookRegistry *registry = webhook_registry_new();
    APPEND(registry, endpoints, endpoint);

    Scene *scene = scene_new(1);
    scene_put(scene, &webhook_registry, REGISTRY_KEY, registry);
    return scene;
}

static void news_that_the_order_has_heard_is_dropped_but_another_refund_is_not(void **)
{
    Scene *scene = scene_with_endpoint("order.refunded");
    Notices *known = notices_new();
    APPEND(known, heard, "refunded.r1");
    scene_put(scene, &notices, "o1", known);

    assert_null(scene_deliver(scene, on_order_refunded, "o1", refund("r1", false)));
    assert_false(scene_scheduled(scene, &mail_job, "o1.refunded.r1"));
    assert_false(scene_scheduled(scene, &webhook_job, "erp"));
    assert_null(scene_deliver(scene, on_order_refunded, "o1", refund("r2", false)));
    assert_true(scene_scheduled(scene, &mail_job, "o1.refunded.r2"));
}

static void a_cancels_refund_goes_to_the_endpoints_that_want_it_and_not_to_the_buyer(void **)
{
    Scene *scene = scene_with_endpoint("order.refunded");
    assert_null(scene_deliver(scene, on_order_refunded, "o1", refund("cancel", true)));
    assert_false(scene_scheduled(scene, &mail_job, "o1.refunded.cancel"));
    assert_true(scene_scheduled(scene, &webhook_job, "erp"));

    scene = scene_with_endpoint("order.placed");
    assert_null(scene_deliver(scene, on_order_refunded, "o1", refund("cancel", true)));
    assert_false(scene_scheduled(scene, &webhook_job, "erp"));
}

static void a_mail_is_announced_once(void **)
{
    Letter *letter = letter_new();
    letter->order = refund("r1", false)->order;
    letter->kind = letter->news = "placed";

    Scene *scene = scene_new(1);
    assert_null(scene_run(scene, record_mailed, letter));
    assert_null(scene_run(scene, record_mailed, letter));
    assert_int_equal(scene_count(scene, &mail_sent__descriptor), 1);
}

static void attempt(WebhookDelivery *delivery, int status, int64_t retry_after_ms)
{
    WebhookAttempt *made = webhook_attempt_new();
    made->at = delivery->next_attempt_at;
    made->status = status;
    delivery->status = WEBHOOK_STATUS_PENDING;
    delivery_record(delivery, made, retry_after_ms);
}

static void a_failing_delivery_is_tried_for_three_days_and_its_log_is_bounded(void **)
{
    WebhookDelivery *delivery = webhook_delivery_new();
    do
        attempt(delivery, 302, 0);
    while (delivery->status == WEBHOOK_STATUS_PENDING);
    assert_int_equal(delivery->status, WEBHOOK_STATUS_FAILED);
    assert_int_equal(delivery->next_attempt_at, 0);
    assert_int_equal(delivery->n_attempts, 13);
    assert_int_equal(delivery->attempts[12]->at / DAYS, 3);

    for (int status = 500; status < 530; status++)
        attempt(delivery, status, 0);
    assert_int_equal(delivery->n_attempts, 20);
    assert_int_equal(delivery->attempts[19]->status, 529);
}

static void a_receiver_can_ask_for_a_pause_or_an_end(void **)
{
    WebhookDelivery *delivery = webhook_delivery_new();
    attempt(delivery, 429, HOURS);
    assert_int_equal(delivery->next_attempt_at, HOURS);
    attempt(delivery, 410, 0);
    assert_int_equal(delivery->status, WEBHOOK_STATUS_FAILED);
    attempt(delivery, 204, 0);
    assert_int_equal(delivery->status, WEBHOOK_STATUS_DELIVERED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(news_that_the_order_has_heard_is_dropped_but_another_refund_is_not),
        cmocka_unit_test(a_cancels_refund_goes_to_the_endpoints_that_want_it_and_not_to_the_buyer),
        cmocka_unit_test(a_mail_is_announced_once),
        cmocka_unit_test(a_failing_delivery_is_tried_for_three_days_and_its_log_is_bounded),
        cmocka_unit_test(a_receiver_can_ask_for_a_pause_or_an_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
