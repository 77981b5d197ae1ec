/* Reads what the topics hold, by offset and outside any group. These calls wait. */
#pragma once

#include "common/events/event.h"
#include "proto/rebuild.pb-c.h"

typedef struct History History;

/* Events that were read must have left their scope before it is closed. */
History *history_open(void);
void history_close(History *history);

/* Adds a span for each partition of the topic, from its first record to its end. */
const Problem *history_measure(History *history, const char *topic, Rebuild *rebuild);

/* Gives from 1 to `most` events from the start of the span, or 409 `log_incomplete`. */
const Problem *history_read(History *history, const LogSpan *span, size_t most, Event **events,
                            size_t *count);
