/* What the relay and the feeds share: librdkafka clients on the loop, and topics. */
#pragma once

#include <librdkafka/rdkafka.h>

#include "common/base/settings.h"
#include "common/codec/codec.h"
#include "common/events/event.h"
#include "common/runtime/loop.h"

extern const Setting kafka_settings[];

/* Names a setting that cannot work, before any client is made. */
const Problem *kafka_check_settings(void);

/* The operator's settings over `options`, which ends with {0}. */
rd_kafka_conf_t *kafka_configure(const Pair *options);

/* Takes over `configuration`. */
rd_kafka_t *kafka_client_new(rd_kafka_type_t type, rd_kafka_conf_t *configuration);

/* Logs a client's trouble, but not more than once in a while. */
void kafka_report(const char *trouble);

/* A queue that a task can wait on. */
typedef struct KafkaQueue {
    rd_kafka_queue_t *events;
    int bell;
    Watch *watch;
} KafkaQueue;

/* Takes over `events`. */
KafkaQueue kafka_queue_open(rd_kafka_queue_t *events);
void kafka_queue_close(KafkaQueue *queue);

/* Only call it after finding the queue empty: the bell rings when it stops being so. */
void kafka_queue_wait(KafkaQueue *queue, Deadline deadline);

/* The next event, which lasts as long as the scope, or NULL at the deadline. */
rd_kafka_event_t *kafka_queue_next(KafkaQueue *queue, Deadline deadline);

/* Its topic and payload are the message's own. */
Event kafka_event_of(const rd_kafka_message_t *message);

bool topic_is_compacted(const char *topic);

/* Creates the topic unless it exists. Its name decides how it is kept, so anyone may be first. */
const Problem *topic_ensure(rd_kafka_t *client, const char *topic);
