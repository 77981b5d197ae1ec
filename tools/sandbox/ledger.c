#include "tools/sandbox/ledger.h"

#include "tools/sandbox/journal.h"
#include "tools/sandbox/json.h"

static void put_row(Buffer *json, const void *row)
{
    put_json(json, NULL, "");
    codec_write_json(json, row);
}

static void put_payment(const SandboxEntry *entry, void *json)
{
    const SandboxIntent *intent = entry->intent;
    SandboxPaymentRow row = SANDBOX_PAYMENT_ROW__INIT;
    row.id = intent->id;
    row.order = intent->order;
    row.status = enum_name(&sandbox_intent_status__descriptor, intent->status);
    row.amount = intent->amount;
    row.captured = intent->captured;
    row.refunded = intent->refunded;
    put_row(json, &row);
}

static void put_label(const SandboxEntry *entry, void *json)
{
    const SandboxShipment *shipment = entry->shipment;
    if (text_is_empty(shipment->tracking_code))
        return;
    SandboxLabelRow row = SANDBOX_LABEL_ROW__INIT;
    row.id = shipment->id;
    row.order = shipment->order;
    row.status = shipment->voided ? "voided" : "bought";
    row.tracking_code = shipment->tracking_code;
    put_row(json, &row);
}

static void put_mail(const SandboxEntry *entry, void *json)
{
    put_row(json, entry->mail);
}

static const struct {
    const char *name;
    RecordKind kind;
    EntryVisitor *put;
} sections[] = {
    {"payments", RECORD_INTENT, put_payment},
    {"labels", RECORD_SHIPMENT, put_label},
    {"mails", RECORD_MAIL, put_mail},
};

const Problem *show_ledger(Request *request)
{
    const char *order = request_query(request, "order");
    Buffer json = {0};
    begin_object(&json, NULL);
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        begin_array(&json, sections[i].name);
        journal_visit(sections[i].kind, order, sections[i].put, &json);
        end_array(&json);
    }
    end_object(&json);
    return reply_bytes(request, "application/json", buffer_bytes(&json));
}

const Problem *show_totals(Request *request)
{
    return reply(request, journal_totals());
}
