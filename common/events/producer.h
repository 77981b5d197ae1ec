/* Sends events to Kafka in order. It never gives up on one while Kafka is away. */
#pragma once

#include "common/events/event.h"

typedef struct Producer Producer;

Producer *producer_new(void);

/* Makes sure that the topic exists. It may wait. */
const Problem *producer_prepare(Producer *producer, const char *topic);

/* Queues the event. It and `is_delivered` must last until producer_wait returns true. */
const Problem *producer_send(Producer *producer, const Event *event, bool *is_delivered);

/* True once Kafka has acknowledged or refused everything that was queued. */
bool producer_wait(Producer *producer, Deadline deadline);
