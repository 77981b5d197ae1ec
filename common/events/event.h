/* Events as consumers see them. */
#pragma once

#include "common/store/change.h"

typedef struct Event {
    const char *topic;
    int32_t partition;
    int64_t offset;
    /* The key and the headers. One that is absent, or is not text, is "". */
    const char *key;
    const char *id;
    const char *type;
    const char *correlation_id;
    const char *causation_id;
    const char *traceparent;
    Time occurred_at;
    Bytes payload;
    /* The payload, decoded and checked as the subscription's type. Do not edit it. */
    void *message;
} Event;

/*
 * A decision (see change.h) that is committed together with the event's dedup row. A problem
 * parks the event, and later events of its key wait behind it. Events of different topics come
 * in any order, and one older than the dedup window may come again: the state must refuse it.
 */
typedef const Problem *EventHandler(Change *change, const Event *event);

/* A table ends with {0}. Events of other types are dropped. */
typedef struct Subscription {
    const char *topic;
    /* NULL takes every type, undecoded. */
    const MessageType *type;
    EventHandler *handle;
} Subscription;
