#include "common/store/lineage.h"

#include "proto/shop.pb-c.h"

static Lineage **place_in(void *state)
{
    const ProtobufCFieldDescriptor *field =
        protobuf_c_message_descriptor_get_field_by_name(message_type(state), "lineage");
    if (!field || field->descriptor != &lineage__descriptor)
        return NULL;
    return (Lineage **)((char *)state + field->offset);
}

bool lineage_stamp(void *state, const Trace *trace, const char *published_event_id)
{
    Lineage **place = place_in(state);
    if (!place)
        return false;
    *place = lineage_new();
    (*place)->correlation_id = text_copy(trace->correlation_id);
    (*place)->event_id = text_copy(text_or(published_event_id, trace->event_id));
    (*place)->traceparent = text_copy(trace->traceparent);
    return true;
}

void lineage_join(void *state, Trace *trace)
{
    Lineage **place = place_in(state);
    if (!place || !*place)
        return;
    *trace = trace_from((*place)->correlation_id, (*place)->event_id, NULL, (*place)->traceparent);
    trace->joins_lineage = true;
}
