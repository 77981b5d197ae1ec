/* Inside the codec: reaching a struct's fields through its descriptor. */
#pragma once

#include "common/codec/message.h"

typedef ProtobufCFieldDescriptor Field;

static inline bool field_is_repeated(const Field *field)
{
    return field->label == PROTOBUF_C_LABEL_REPEATED;
}

/* An `optional` field is a oneof with one member. */
static inline bool field_is_choice(const Field *field)
{
    return field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF;
}

/* The address of the field's value. */
static inline void *field_slot(const void *message, const Field *field)
{
    return (char *)message + field->offset;
}

static inline size_t *field_count(const void *message, const Field *field)
{
    return (size_t *)((char *)message + field->quantifier_offset);
}

/* The number of the member that the field's oneof holds, or 0. */
static inline uint32_t *field_choice(const void *message, const Field *field)
{
    return (uint32_t *)((char *)message + field->quantifier_offset);
}

/* The message that a slot points to. */
static inline void *slot_message(const void *slot)
{
    return *(void *const *)slot;
}

static inline const Field *map_key_field(const Field *map)
{
    return &((const MessageType *)map->descriptor)->fields[0];
}

static inline const Field *map_value_field(const Field *map)
{
    return &((const MessageType *)map->descriptor)->fields[1];
}

static inline const char *map_entry_key(const Field *map, const void *entry)
{
    return *(const char **)field_slot(entry, map_key_field(map));
}

/* The slot of one item of a repeated field. */
void *field_item(const void *message, const Field *field, size_t index);

/* Gives a repeated field zeroed room for `capacity` items, and leaves its count alone. */
void field_reserve(void *message, const Field *field, size_t capacity);

/* False for an empty or zero value, unless it was chosen as an optional or in a oneof. */
bool field_is_set(const void *message, const Field *field);

/* The field that stands for the whole message in JSON, or NULL. */
const Field *unwrapped_field(const MessageType *type);
