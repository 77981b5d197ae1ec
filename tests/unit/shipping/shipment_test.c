#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "common/store/scene.h"
#include "common/takeover/takeover.h"
#include "proto/order_events.pb-c.h"
#include "proto/payment_events.pb-c.h"
#include "proto/shipping_events.pb-c.h"
#include "services/shipping/shipment.h"

#define ORDER "order-1"
#define NOW 1800000000000
#define COUNT(event) scene_count(scene, &event##__descriptor)

static Scene *scene;

static int begin(void **unused)
{
    (void)unused;
    scene = scene_new(NOW);
    carrier_in_use = "easypost";
    return 0;
}

static Shipment *shipment(void)
{
    return scene_get(scene, &shipments, ORDER);
}

static void order_is_placed(void)
{
    OrderPlaced *placed = order_placed_new();
    placed->order = order_summary_new();
    placed->order->id = ORDER;
    placed->order->placed_at = NOW;
    placed->shipping_address = address_new();
    placed->shipping_address->postal_code = "00000";
    placed->quote = quote_new();
    QuoteLine *line = quote_line_new();
    line->line = line_new();
    line->weight_grams = 250;
    APPEND(placed->quote, lines, line);
    assert_null(scene_deliver(scene, on_order_placed, ORDER, placed));
}

static void payment_is_captured(void)
{
    PaymentCaptured *captured = payment_captured_new();
    captured->order_id = ORDER;
    assert_null(scene_deliver(scene, on_payment_captured, ORDER, captured));
}

static void cancel_is_requested(Canceller by, int64_t attempt)
{
    CancelRequested *request = cancel_requested_new();
    request->order_id = ORDER;
    request->by = by;
    request->attempt = attempt;
    assert_null(scene_deliver(scene, on_cancel_requested, ORDER, request));
}

static void job_runs(Decision *record, Label label)
{
    assert_null(scene_run(scene, record, &(Action){.order_id = ORDER, .label = label}));
}

static const Problem *staff(Decision *decide, const void *request)
{
    return scene_run(scene, decide, &(Action){.order_id = ORDER, .request = request});
}

static const Problem *dispatch_with(const char *tracking_code)
{
    DispatchRequest *request = dispatch_request_new();
    request->tracking_code = tracking_code;
    return staff(decide_dispatch, request);
}

static void label_is_offered(void)
{
    order_is_placed();
    payment_is_captured();
    job_runs(record_offer, (Label){.id = "shp_1"});
}

static void label_is_sold(void)
{
    job_runs(record_purchase, (Label){"shp_1", LABEL_BOUGHT, .tracking_code = "TRACK1"});
}

static const char *refusal(void)
{
    return ((const CancelRefused *)scene_last(scene, &cancel_refused__descriptor))->reason;
}

static void the_payment_may_come_before_the_order(void **unused)
{
    (void)unused;
    payment_is_captured();
    assert_false(scene_scheduled(scene, &settle_label, ORDER));
    order_is_placed();
    assert_true(scene_scheduled(scene, &settle_label, ORDER));
}

static void repeated_events_give_one_label(void **unused)
{
    (void)unused;
    label_is_offered();
    job_runs(record_offer, (Label){.id = "shp_2"});
    label_is_sold();
    label_is_offered();
    label_is_sold();

    assert_int_equal(COUNT(label_created), 1);
    assert_int_equal(shipment()->status, PARCEL_STATUS_READY);
    assert_int_equal(shipment()->parcel->weight_grams, 250);
}

static void a_cancel_that_overtakes_the_order_leaves_no_label(void **unused)
{
    (void)unused;
    cancel_is_requested(CANCELLER_BUYER, 1);
    payment_is_captured();
    order_is_placed();

    assert_int_equal(COUNT(cancel_accepted), 1);
    assert_false(scene_scheduled(scene, &settle_label, ORDER));
    assert_true(problem_is(dispatch_with(""), "cancelled"));
}

static void a_cancel_before_the_offer_stops_the_purchase(void **unused)
{
    (void)unused;
    order_is_placed();
    payment_is_captured();
    cancel_is_requested(CANCELLER_BUYER, 1);
    job_runs(record_offer, (Label){.id = "shp_1"});
    assert_string_equal(shipment()->label_id, "");
}

static void a_label_bought_under_a_cancel_is_voided(void **unused)
{
    (void)unused;
    label_is_offered();
    cancel_is_requested(CANCELLER_BUYER, 1);
    job_runs(record_void, (Label){.status = LABEL_OFFERED});
    label_is_sold();
    assert_int_equal(COUNT(label_created) + COUNT(label_voided), 0);

    job_runs(record_void, (Label){.status = LABEL_VOIDED});
    job_runs(record_void, (Label){.status = LABEL_VOIDED});
    assert_int_equal(COUNT(label_voided), 1);
}

static void production_stops_only_the_buyer(void **unused)
{
    (void)unused;
    order_is_placed();
    assert_null(staff(decide_start, NULL));
    assert_null(staff(decide_start, NULL));
    assert_int_equal(COUNT(production_started), 1);

    cancel_is_requested(CANCELLER_BUYER, 1);
    cancel_is_requested(CANCELLER_BUYER, 1);
    assert_int_equal(COUNT(cancel_refused), 1);
    assert_string_equal(refusal(), "in_production");

    cancel_is_requested(CANCELLER_STAFF, 2);
    assert_int_equal(COUNT(cancel_accepted), 1);
    assert_true(problem_is(staff(decide_start, NULL), "cancelled"));
}

static void dispatch_stops_everybody(void **unused)
{
    (void)unused;
    assert_true(problem_is(dispatch_with(""), "no_label"));
    label_is_offered();
    assert_true(problem_is(dispatch_with(""), "no_label"));
    label_is_sold();
    assert_null(dispatch_with(""));
    assert_null(dispatch_with("TRACK1"));
    assert_true(problem_is(dispatch_with("OTHER"), "already_dispatched"));
    assert_int_equal(COUNT(shipment_dispatched), 1);

    cancel_is_requested(CANCELLER_STAFF, 1);
    assert_string_equal(refusal(), "dispatched");
}

static void only_a_refused_address_is_mended(void **unused)
{
    (void)unused;
    MendAddressRequest *request = mend_address_request_new();
    request->shipping_address = address_new();
    request->shipping_address->postal_code = "34000";
    label_is_offered();
    assert_true(problem_is(staff(decide_new_address, request), "not_refused"));

    job_runs(record_refusal, (Label){.refusal = "No such postal code."});
    assert_null(staff(decide_new_address, request));
    assert_null(staff(decide_new_address, request));
    assert_int_equal(shipment()->status, PARCEL_STATUS_LABELLING);
    assert_string_equal(shipment()->label_id, "");
}

static void tracking_ends_at_delivery(void **unused)
{
    (void)unused;
    label_is_offered();
    label_is_sold();
    job_runs(record_progress, (Label){0});
    assert_int_equal(COUNT(shipment_dispatched), 0);

    const char *const reads[] = {"in_transit", "in_transit", "delivered", "in_transit",
                                 "delivered"};
    for (size_t i = 0; i < COUNT_OF(reads); i++)
        job_runs(record_progress, (Label){.progress = reads[i]});
    assert_int_equal(COUNT(shipment_dispatched), 1);
    assert_int_equal(COUNT(shipment_tracked), 1);
    assert_int_equal(COUNT(shipment_delivered), 1);
}

static void tracking_never_dispatches_a_cancelled_order(void **unused)
{
    (void)unused;
    label_is_offered();
    label_is_sold();
    cancel_is_requested(CANCELLER_STAFF, 1);
    job_runs(record_progress, (Label){.progress = "delivered"});
    assert_int_equal(shipment()->status, PARCEL_STATUS_CANCELLED);
}

static void the_manual_carrier_needs_a_code_and_no_job(void **unused)
{
    (void)unused;
    carrier_in_use = "manual";
    order_is_placed();
    payment_is_captured();
    assert_int_equal(COUNT(label_created), 1);
    assert_false(scene_scheduled(scene, &settle_label, ORDER));

    assert_string_equal(dispatch_with("")->errors[0].pointer, "/tracking_code");
    assert_true(problem_is(staff(decide_delivery, NULL), "not_dispatched"));
    assert_null(dispatch_with("YK123"));
    assert_null(staff(decide_delivery, NULL));
    assert_null(staff(decide_delivery, NULL));
    assert_int_equal(COUNT(shipment_delivered), 1);
}

/* Gives the order to one side, and every order from a moment later to the other. */
static void share_orders(bool is_ours)
{
    const char *setting =
        text_format("%d, %d from %s", is_ours ? 100 : 0, is_ours ? 0 : 100, time_format(NOW + 1));
    assert_null(scene_run(scene, takeover_record, &(TakeoverEdit){.setting = setting}));
    scene_set_time(scene, NOW + HOURS);
}

static void a_cancel_follows_its_order_however_the_events_come(void **unused)
{
    const char *sequences[] = {"OPC", "OCP", "POC", "PCO", "COP", "CPO"};
    for (size_t run = 0; run < 2 * COUNT_OF(sequences); run++) {
        bool is_ours = run % 2;
        begin(unused);
        share_orders(is_ours);
        for (const char *event = sequences[run / 2]; *event; event++) {
            if (*event == 'O')
                order_is_placed();
            else if (*event == 'P')
                payment_is_captured();
            else
                cancel_is_requested(CANCELLER_BUYER, 1);
        }
        assert_int_equal(COUNT(cancel_accepted), is_ours);
        assert_int_equal(COUNT(shipment_left_to_monolith), !is_ours);
        assert_true(is_ours || !scene_scheduled(scene, &settle_label, ORDER));

        assert_null(staff(decide_open_cancel, NULL));
        assert_int_equal(COUNT(cancel_accepted), 1);
        assert_true(problem_is(dispatch_with("M1"), "cancelled"));
    }
}

static void the_monolith_refuses_a_cancel_by_reporting_its_progress(void **unused)
{
    (void)unused;
    share_orders(false);
    order_is_placed();
    cancel_is_requested(CANCELLER_BUYER, 1);
    payment_is_captured();
    assert_null(staff(decide_start, NULL));
    assert_string_equal(refusal(), "in_production");
    assert_int_equal(shipment()->status, PARCEL_STATUS_WITH_MONOLITH);

    cancel_is_requested(CANCELLER_STAFF, 2);
    assert_int_equal(shipment()->status, PARCEL_STATUS_CANCELLING);
    assert_null(dispatch_with("M1"));
    assert_string_equal(refusal(), "dispatched");
    assert_true(problem_is(staff(decide_open_cancel, NULL), "not_cancelling"));
    assert_int_equal(COUNT(cancel_refused), 2);
    assert_int_equal(COUNT(cancel_accepted), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(the_payment_may_come_before_the_order, begin),
        cmocka_unit_test_setup(repeated_events_give_one_label, begin),
        cmocka_unit_test_setup(a_cancel_that_overtakes_the_order_leaves_no_label, begin),
        cmocka_unit_test_setup(a_cancel_before_the_offer_stops_the_purchase, begin),
        cmocka_unit_test_setup(a_label_bought_under_a_cancel_is_voided, begin),
        cmocka_unit_test_setup(production_stops_only_the_buyer, begin),
        cmocka_unit_test_setup(dispatch_stops_everybody, begin),
        cmocka_unit_test_setup(only_a_refused_address_is_mended, begin),
        cmocka_unit_test_setup(tracking_ends_at_delivery, begin),
        cmocka_unit_test_setup(tracking_never_dispatches_a_cancelled_order, begin),
        cmocka_unit_test_setup(the_manual_carrier_needs_a_code_and_no_job, begin),
        cmocka_unit_test(a_cancel_follows_its_order_however_the_events_come),
        cmocka_unit_test_setup(the_monolith_refuses_a_cancel_by_reporting_its_progress, begin),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
