/*
 * The one way to change state. A decision is a pure function that reads and edits aggregates
 * through a Change, and publishes events and schedules jobs through it. If it returns NULL, all
 * of that is committed together. If it returns a problem, none of it is.
 *
 *     static const Problem *start_production(Change *change, void *order_id)
 *     {
 *         Shipment *shipment = change_get(change, &shipments, order_id);
 *         if (!shipment)
 *             return problem_not_found("shipment");
 *
 *         shipment->started_at = change_now(change);
 *         change_publish(change, "shipping.events", order_id, started_event(shipment));
 *         return NULL;
 *     }
 *
 * A decision runs more than once, and only its last run counts. The first runs tell the store
 * which rows to lock, and see a row that is not loaded yet as absent. So a decision:
 *
 *   - never waits, logs or counts, and overwrites its outputs instead of adding to them
 *   - copes with any row being absent, and never names a row by an id that it has just made
 *   - asks early for all the rows that it can name, as each further step costs a round trip
 *
 * It runs in its caller's scope, so the caller may keep the states that it got.
 */
#pragma once

#include "common/sql/sql.h"

/*
 * A table with `key text COLLATE "C" PRIMARY KEY, version bigint NOT NULL, state bytea NOT NULL`.
 *
 * `columns` names the top-level scalar fields of the state that are also columns, for queries:
 * text for a string or enum, bigint, boolean, or timestamptz for a time. An empty string and a
 * zero time or enum are NULL, which suits partial indexes.
 *
 * If the state has a field `Lineage lineage`, the store keeps it up to date, and webhooks and
 * chores that touch the aggregate continue its chain of events.
 */
typedef struct Aggregate {
    const char *table;
    const MessageType *type;
    const char *const *columns; /* ends with NULL; may be NULL */
} Aggregate;

#define COLUMNS(...) ((const char *const[]){__VA_ARGS__, NULL})

typedef struct Change Change;
typedef const Problem *Decision(Change *change, void *input);

/* Locks the row and gives its state to edit, or NULL. It is written only if it was edited. */
void *change_get(Change *change, const Aggregate *aggregate, const char *key);

/* As change_get, but an absent row gives a blank state, which is written only if it is edited. */
NEVER_NULL void *change_open(Change *change, const Aggregate *aggregate, const char *key);

/* Reads without a lock, for data that the decision does not change. */
const void *change_peek(Change *change, const Aggregate *aggregate, const char *key);

/* Creates or replaces the row with what `state` holds when the decision returns. */
void change_put(Change *change, const Aggregate *aggregate, const char *key, void *state);
void change_delete(Change *change, const Aggregate *aggregate, const char *key);

/* How many times the row was written before this decision. 0 if it is absent. */
int64_t change_version(Change *change, const Aggregate *aggregate, const char *key);

/* True when this run has met a row that is not loaded. It may then return early, to save work. */
bool change_is_rehearsal(const Change *change);

Time change_now(const Change *change);

/*
 * Puts the event, as it is now, into the outbox. Events of one key keep their order if the
 * decision holds that key's aggregate. A topic named *.events or *.dlq is kept for ever, and
 * any other is compacted.
 */
void change_publish(Change *change, const char *topic, const char *key, const void *event);

struct JobKind;

/*
 * Asks for a run of the job (kind, key) after the commit. There is one job per kind and key:
 * asking again replaces its input and can only bring it forward, and if it is running, it runs
 * once more. `input` may be NULL.
 */
void change_schedule(Change *change, const struct JobKind *kind, const char *key, const void *input,
                     int64_t delay_ms);

/* Adds a statement to the commit, for read models. */
void change_execute(Change *change, Sql sql);

/*
 * Runs a decision inside this one, under `trace`. Its problem discards only its own changes.
 * It must not use rows that the outer decision holds.
 */
const Problem *change_try(Change *change, const Trace *trace, Decision *decide, void *input);
