#include "tools/sandbox/audit.h"

#include <string.h>

#include "tools/sandbox/journal.h"

static void add_payment(const SandboxEntry *entry, void *sums)
{
    const SandboxIntent *intent = entry->intent;
    AuditLedger *ledger = sums;
    ledger->charges += intent->captured > intent->refunded;
    ledger->kept += intent->captured - intent->refunded;
    if (intent->status == SANDBOX_INTENT_STATUS_REQUIRES_CAPTURE)
        ledger->held += intent->amount;
}

static void add_label(const SandboxEntry *entry, void *sums)
{
    AuditLedger *ledger = sums;
    ledger->labels += !text_is_empty(entry->shipment->tracking_code) && !entry->shipment->voided;
}

static AuditFacts *facts_of(const char *order)
{
    AuditFacts *facts = audit_facts_new();
    facts->order_id = order;
    facts->ledger = audit_ledger_new();
    journal_visit(RECORD_INTENT, order, add_payment, facts->ledger);
    journal_visit(RECORD_SHIPMENT, order, add_label, facts->ledger);
    return facts;
}

static void add_range(AuditPage *page, const AuditQuery *query)
{
    const char *order = query->after;
    while (page->n_items < AUDIT_PAGE_SIZE) {
        order = journal_order_after(order);
        if (!order || (*query->through && strcmp(order, query->through) > 0))
            return;
        APPEND(page, items, facts_of(order));
    }
    page->next_cursor = order;
}

/* The server speaks protobuf only on routes that take the service token, which the sandbox lacks.
 */
const Problem *audit_ledger(Request *request)
{
    AuditQuery *query = NULL;
    const Problem *problem =
        codec_from_protobuf(&audit_query__descriptor, request->raw_body, (void *)&query);
    if (problem)
        return problem;

    AuditPage *page = audit_page_new();
    for (size_t i = 0; i < query->n_order_ids; i++)
        APPEND(page, items, facts_of(query->order_ids[i]));
    if (!query->n_order_ids)
        add_range(page, query);
    return reply_bytes(request, "application/x-protobuf", message_pack(page));
}
