#include "common/codec/field.h"

static size_t item_size(const Field *field)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
    case PROTOBUF_C_TYPE_MESSAGE:
        return sizeof(void *);
    case PROTOBUF_C_TYPE_BYTES:
        return sizeof(ProtobufCBinaryData);
    case PROTOBUF_C_TYPE_INT64:
    case PROTOBUF_C_TYPE_DOUBLE:
        return sizeof(int64_t);
    default:
        return sizeof(int32_t);
    }
}

void *field_item(const void *message, const Field *field, size_t index)
{
    char *items = *(char **)field_slot(message, field);
    return items + index * item_size(field);
}

void field_reserve(void *message, const Field *field, size_t capacity)
{
    if (capacity > 0)
        *(void **)field_slot(message, field) = scope_allocate(capacity, item_size(field));
}

bool field_is_set(const void *message, const Field *field)
{
    if (field_is_repeated(field))
        return *field_count(message, field) > 0;

    bool is_chosen = field_is_choice(field);
    if (is_chosen && *field_choice(message, field) != field->id)
        return false;

    const void *slot = field_slot(message, field);
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        return slot_message(slot) != NULL;
    if (is_chosen)
        return true;

    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        return !text_is_empty(*(const char *const *)slot);
    case PROTOBUF_C_TYPE_BYTES:
        return ((const ProtobufCBinaryData *)slot)->len > 0;
    case PROTOBUF_C_TYPE_INT64:
        return *(const int64_t *)slot != 0;
    case PROTOBUF_C_TYPE_DOUBLE:
        return *(const double *)slot != 0;
    default:
        return *(const int32_t *)slot != 0;
    }
}

const Field *unwrapped_field(const MessageType *type)
{
    for (unsigned i = 0; i < type->n_fields; i++) {
        if (field_rule(type, &type->fields[i])->unwrap)
            return &type->fields[i];
    }
    return NULL;
}
