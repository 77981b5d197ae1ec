/* The outbox table, and the relay that empties it into Kafka. Private to common. */
#pragma once

#include "common/store/batch.h"

/* Writes the batch's events, in the order of their decisions. */
Sql outbox_insert(const Batch *batch);

/* Wakes the relay after the batch's commit. */
void outbox_notice(const Batch *batch);

/* `topics`, which ends with NULL, are created even before they have an event. It must last. */
void relay_start(const char *const *topics);

/* Waits until this replica's events are sent. What is left goes with the next relay. */
void relay_drain(Deadline deadline);
