/*
 * protobuf-c structs are the only data model. From `message OrderPlaced` the build makes the
 * struct OrderPlaced, order_placed__descriptor and order_placed_new(). In these structs:
 *
 *   - a string is `const char *` and never NULL; an absent sub-message is NULL
 *   - `repeated Line lines` is `lines` and `n_lines` (see APPEND)
 *   - a map is a repeated entry with `key` and `value`; from JSON it comes sorted by key
 *   - `optional int64 price` is `price` and `has_price`; it and the members of a oneof are set
 *     with <message>_set_<field>()
 *   - an enum value keeps its name, ORDER_STATUS_PAID, and is spelt "paid" outside
 *
 * A `void *message` is any of these structs.
 */
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "common/base/scope.h"
#include "common/base/text.h"

typedef ProtobufCMessageDescriptor MessageType;

/* A field's (rule). proto/options.proto says what each part means. */
typedef struct FieldRule {
    const char *format;
    int64_t min;
    int64_t max;
    int64_t max_length;
    int64_t max_items;
    int decimals;
    bool has_min;
    bool has_max;
    bool required;
    bool time;
    bool flatten;
    bool unwrap;
    bool hidden;
    bool always;
    bool nullable;
    bool personal;
    bool is_map;
} FieldRule;

NEVER_NULL void *message_new(const MessageType *type);
const MessageType *message_type(const void *message);

Bytes message_pack(const void *message);

/* For bytes that we packed ourselves; codec.h checks those of others. NULL if they do not parse. */
void *message_unpack(const MessageType *type, Bytes bytes);

/* A deep copy in the current scope. */
void *message_copy(const void *message);

/* A map's entries have no rules of their own, so theirs are blank. */
const FieldRule *field_rule(const MessageType *type, const ProtobufCFieldDescriptor *field);

/* enum_name(&order_status__descriptor, ORDER_STATUS_PAID) is "paid". "" if it is unknown. */
const char *enum_name(const ProtobufCEnumDescriptor *type, int value);
bool enum_parse(const ProtobufCEnumDescriptor *type, const char *name, int *value);
