#include "common/codec/message.h"

#include <string.h>

void *message_new(const MessageType *type)
{
    ProtobufCMessage *message = arena_allocate(scope_current()->arena, type->sizeof_message);
    protobuf_c_message_init(type, message);
    return message;
}

const MessageType *message_type(const void *message)
{
    return ((const ProtobufCMessage *)message)->descriptor;
}

Bytes message_pack(const void *message)
{
    size_t length = protobuf_c_message_get_packed_size(message);
    uint8_t *data = arena_allocate(scope_current()->arena, length);
    protobuf_c_message_pack(message, data);
    return (Bytes){data, length};
}

static void *allocate(void *arena, size_t size)
{
    return arena_allocate(arena, size);
}

static void leave_to_arena(void *arena, void *memory)
{
    (void)arena;
    (void)memory;
}

void *message_unpack(const MessageType *type, Bytes bytes)
{
    ProtobufCAllocator allocator = {allocate, leave_to_arena, scope_current()->arena};
    return protobuf_c_message_unpack(type, &allocator, bytes.length, bytes.data);
}

void *message_copy(const void *message)
{
    return message_unpack(message_type(message), message_pack(message));
}

const FieldRule *field_rule(const MessageType *type, const ProtobufCFieldDescriptor *field)
{
    static const FieldRule blank;
    /* tools/build/protogen.py puts the rules there, in the order of the fields. */
    const FieldRule *rules = type->reserved1;
    return rules ? &rules[field - type->fields] : &blank;
}

const char *enum_name(const ProtobufCEnumDescriptor *type, int value)
{
    const ProtobufCEnumValue *found = protobuf_c_enum_descriptor_get_value(type, value);
    return found ? found->name : "";
}

/* The library's search by name is sorted by the declared names, not by the spoken ones. */
bool enum_parse(const ProtobufCEnumDescriptor *type, const char *name, int *value)
{
    for (unsigned i = 0; i < type->n_values; i++) {
        if (type->values[i].value != 0 && strcmp(type->values[i].name, name) == 0) {
            *value = type->values[i].value;
            return true;
        }
    }
    return false;
}
