#include "common/events/stored_event.h"

StoredEvent *event_to_stored(const Event *event)
{
    StoredEvent *stored = stored_event_new();
    stored->topic = event->topic;
    stored->partition = event->partition;
    stored->offset = event->offset;
    stored->key = event->key;
    stored->event_id = event->id;
    stored->event_type = event->type;
    stored->correlation_id = event->correlation_id;
    stored->causation_id = event->causation_id;
    stored->traceparent = event->traceparent;
    stored->occurred_at = event->occurred_at;
    stored->payload = (ProtobufCBinaryData){event->payload.length, (uint8_t *)event->payload.data};
    return stored;
}

Event event_from_stored(const StoredEvent *stored)
{
    return (Event){.topic = stored->topic,
                   .partition = stored->partition,
                   .offset = stored->offset,
                   .key = stored->key,
                   .id = stored->event_id,
                   .type = stored->event_type,
                   .correlation_id = stored->correlation_id,
                   .causation_id = stored->causation_id,
                   .traceparent = stored->traceparent,
                   .occurred_at = stored->occurred_at,
                   .payload = {stored->payload.data, stored->payload.len}};
}
