/*
 * The sandbox's memory: an append-only file of entries, and an index of where each thing's newest
 * entry lies. Nothing here waits, so a read, a decision and a write cannot interleave with others.
 */
#pragma once

#include "common/base/problem.h"
#include "tools/sandbox/state.pb-c.h"

/* Creates the file or reads it, cutting off an entry that was only partly written. */
const Problem *journal_open(const char *path);

/* Reaches the kernel before it returns. An entry with no parts is not written. */
void journal_write(SandboxEntry *entry);

/* These give NULL for what they do not know. */
SandboxIntent *journal_intent(const char *id);
SandboxShipment *journal_shipment(const char *id);
SandboxAnswer *journal_answer(const char *key);

/* Change them, then write the entry that they count. */
SandboxTotals *journal_totals(void);

typedef enum RecordKind {
    RECORD_INTENT,
    RECORD_SHIPMENT,
    RECORD_MAIL,
} RecordKind;

typedef void EntryVisitor(const SandboxEntry *entry, void *context);

/* Oldest first, for one order or, given NULL, for all. An entry is freed after its visit. */
void journal_visit(RecordKind kind, const char *order, EntryVisitor *visit, void *context);

/* The order with the next higher id, or NULL. */
const char *journal_order_after(const char *order);
