#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/codec/codec.h"
#include "tools/pazar/audit/judge.h"

enum {
    NOW = 1000
};

static const Heard everyone = {true, true, true, true, true, true};

static AuditFacts *parse(const char *json)
{
    AuditFacts *facts = NULL;
    const char *text = g_strdelimit(text_copy(json), "'", '"');
    assert_null(codec_from_json(&audit_facts__descriptor, bytes_of(text), (void *)&facts));
    return facts;
}

static AuditFacts *paid(void)
{
    return parse("{'order':{'status':'paid','was_placed':true,'total':5000,'captured':true,"
                 "'has_label':true,'has_account':true,'goods':{'units':2}},"
                 "'reservation':{'status':'held','goods':{'units':2}},"
                 "'payment':{'status':'captured','captured':5000,'uses_provider':true},"
                 "'parcel':{'status':'ready','uses_carrier':true},"
                 "'purchase':{'points':5,'spend_per_point':1000},"
                 "'ledger':{'charges':1,'kept':5000,'labels':1}}");
}

static AuditFacts *cancelled(void)
{
    AuditFacts *facts = paid();
    facts->order->status = ORDER_STATUS_CANCELLED;
    facts->order->refunded = facts->payment->refunded = 5000;
    facts->reservation->status = RESERVATION_STATUS_RELEASED;
    facts->parcel->status = PARCEL_STATUS_CANCELLED;
    facts->parcel->uses_carrier = false;
    facts->purchase->points = 0;
    facts->ledger = NULL;
    return facts;
}

/* The codes that are found. A final one ends with "!". */
static const char *verdict(const AuditFacts *facts, Heard heard)
{
    Findings *findings = findings_new();
    judge_order(facts, heard, NOW, findings);
    Buffer codes = {0};
    for (size_t i = 0; i < findings->n_items; i++)
        buffer_add_format(&codes, "%s%s%s", i ? " " : "", findings->items[i].code,
                          findings->items[i].awaits ? "" : "!");
    return buffer_text(&codes);
}

#define EXPECT(start, edit, codes)                                                                 \
    do {                                                                                           \
        AuditFacts *it = (start);                                                                  \
        (void)(edit);                                                                              \
        assert_string_equal(verdict(it, everyone), codes);                                         \
    } while (0)

static void a_standing_order_needs_all_its_parts(void **)
{
    assert_string_equal(verdict(paid(), everyone), "");
    EXPECT(paid(), it->reservation = NULL, "missing_reservation");
    EXPECT(paid(), it->reservation->goods->checksum++, "wrong_reservation!");
    EXPECT(paid(), it->reservation->status = RESERVATION_STATUS_SHIPPED, "stock_differs");
    EXPECT(paid(), it->payment->captured = it->ledger->kept = 4999, "wrong_charge!");
    EXPECT(paid(), it->payment->refunded = 1, "refunds_differ provider_differs");
    EXPECT(paid(), it->ledger->charges = 2, "double_charge!");
    EXPECT(paid(), it->ledger->held = 5000, "leaked_hold");
    EXPECT(paid(), it->ledger->labels = 2, "double_label!");
    EXPECT(paid(), it->parcel = NULL, "missing_label");
    EXPECT(paid(), it->parcel->status = PARCEL_STATUS_DISPATCHED, "parcel_differs");
    EXPECT(paid(), it->purchase->points = 10, "points_differ");
    EXPECT(paid(), it->purchase = NULL, "missing_purchase");
}

static void a_cancelled_order_keeps_nothing(void **)
{
    assert_string_equal(verdict(cancelled(), everyone), "");
    EXPECT(cancelled(), it->reservation->status = RESERVATION_STATUS_HELD, "leaked_reservation");
    EXPECT(cancelled(), it->payment->refunded = 0, "not_refunded provider_differs");
    EXPECT(cancelled(), it->parcel->uses_carrier = true, "leaked_label");
    EXPECT(cancelled(), it->parcel->status = PARCEL_STATUS_DISPATCHED, "cancelled_but_dispatched!");
    EXPECT(cancelled(), it->purchase->points = 5, "points_differ");
}

static void a_challenge_may_hold_until_its_deadline(void **)
{
    const char *json = "{'order':{'status':'requires_action'},'reservation':{'status':'held'}}";
    EXPECT(parse(json), it->order->expires_at = NOW + 1, "");
    EXPECT(parse(json), it->order->expires_at = NOW, "open_checkout");
}

static AuditFacts *with_monolith(void)
{
    AuditFacts *facts = paid();
    facts->order->has_label = facts->parcel->uses_carrier = false;
    facts->parcel->status = PARCEL_STATUS_WITH_MONOLITH;
    facts->parcel->by_monolith = true;
    return facts;
}

static void a_monoliths_order_is_excused_only_what_the_monolith_owes(void **)
{
    EXPECT(with_monolith(), it->ledger->labels = 0, "");
    EXPECT(with_monolith(), it->order->status = ORDER_STATUS_CANCELLING, "open_cancel");
    EXPECT(with_monolith(),
           (it->order->status = ORDER_STATUS_CANCELLING,
            it->parcel->status = PARCEL_STATUS_CANCELLING),
           "");
    EXPECT(with_monolith(), it->parcel->status = PARCEL_STATUS_DISPATCHED, "parcel_differs");
}

static void silence_proves_nothing(void **)
{
    AuditFacts *facts = audit_facts_new();
    facts->order = paid()->order;
    assert_string_equal(verdict(facts, (Heard){0}), "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_standing_order_needs_all_its_parts),
        cmocka_unit_test(a_cancelled_order_keeps_nothing),
        cmocka_unit_test(a_challenge_may_hold_until_its_deadline),
        cmocka_unit_test(a_monoliths_order_is_excused_only_what_the_monolith_owes),
        cmocka_unit_test(silence_proves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
