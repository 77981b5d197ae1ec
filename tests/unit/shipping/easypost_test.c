#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "services/shipping/easypost.h"

static const char offers[] =
    "{\"id\": \"shp_1\", \"postage_label\": null, \"tracking_code\": null, \"tracker\": null,"
    " \"messages\": [{\"carrier\": \"UPS\", \"message\": \"Too heavy.\"}], \"rates\": ["
    "  {\"id\": \"fast\", \"service\": \"Express\", \"rate\": \"31.20\"},"
    "  {\"id\": \"dear\", \"service\": \"Ground\", \"rate\": \"10.05\"},"
    "  {\"id\": \"cheap\", \"service\": \"Ground\", \"rate\": \"9.90\"}]}";

static Label label_from(const char *text, const char *service)
{
    EasyPostShipmentJson *json;
    assert_null(
        codec_from_foreign_json(&easy_post_shipment_json__descriptor, bytes_of(text), &json));
    return easypost_label(json, service);
}

static void the_cheapest_rate_of_the_service_is_offered(void **unused)
{
    (void)unused;
    assert_string_equal(label_from(offers, NULL).offer, "cheap");
    assert_string_equal(label_from(offers, "Express").offer, "fast");

    Label none = label_from(offers, "Overnight");
    assert_null(none.offer);
    assert_string_equal(none.refusal, "No carrier offers Overnight for this parcel. Too heavy.");
}

static void a_method_names_its_service(void **unused)
{
    (void)unused;
    const char *services = "same-day-express=Courier,express=Express";
    assert_string_equal(easypost_service(services, "express"), "Express");
    assert_string_equal(easypost_service(services, "same-day-express"), "Courier");
    assert_null(easypost_service(services, "standard"));
}

static void a_rejected_refund_leaves_the_label_bought(void **unused)
{
    (void)unused;
#define REFUND(status) "{\"id\": \"s\", \"postage_label\": {}, \"refund_status\": \"" status "\"}"
    assert_int_equal(label_from(REFUND("submitted"), NULL).status, LABEL_VOIDED);
    assert_int_equal(label_from(REFUND("rejected"), NULL).status, LABEL_BOUGHT);
}

static void weight_is_sent_in_ounces(void **unused)
{
    (void)unused;
    Shipment *shipment = shipment_new();
    shipment->parcel = parcel_new();
    shipment->parcel->shipping_address = address_new();
    shipment->parcel->weight_grams = 900;
    packaging_grams = 100;
    assert_string_equal(text_from(codec_to_json(easypost_draft(shipment)->shipment->parcel)),
                        "{\"weight\":35.3}");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_cheapest_rate_of_the_service_is_offered),
        cmocka_unit_test(a_method_names_its_service),
        cmocka_unit_test(a_rejected_refund_leaves_the_label_bought),
        cmocka_unit_test(weight_is_sent_in_ounces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
