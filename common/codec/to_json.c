#include <glib.h>
#include <math.h>

#include "common/codec/codec.h"
#include "common/codec/decimal.h"
#include "common/codec/field.h"

typedef enum Masking {
    MASK_NOTHING,
    MASK_PERSONAL,
    /* Inside a personal field. */
    MASK_EVERYTHING,
} Masking;

static void write_message(Buffer *output, const void *message, Masking masking);

static void write_double(Buffer *output, double number)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    g_ascii_formatd(text, sizeof text, "%.15g", number);
    if (g_ascii_strtod(text, NULL) != number)
        g_ascii_dtostr(text, sizeof text, number);
    buffer_add_text(output, isfinite(number) ? text : "null");
}

static void write_bytes(Buffer *output, const ProtobufCBinaryData *bytes)
{
    g_autofree char *text = g_base64_encode(bytes->data, bytes->len);
    buffer_add_json_string(output, text);
}

/* A value that only a newer producer knows shows as its number. */
static void write_enum(Buffer *output, const ProtobufCEnumDescriptor *type, int value)
{
    const char *name = enum_name(type, value);
    if (*name)
        buffer_add_json_string(output, name);
    else
        buffer_add_integer(output, value);
}

static void write_slot(Buffer *output, const Field *field, const FieldRule *rule, const void *slot,
                       Masking masking)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        write_message(output, slot_message(slot), masking);
    else if (masking == MASK_EVERYTHING)
        buffer_add_text(output, "\"***\"");
    else if (rule->format && text_equal(rule->format, "json"))
        buffer_add_text(output, *(const char *const *)slot);
    else if (field->type == PROTOBUF_C_TYPE_STRING)
        buffer_add_json_string(output, text_or(*(const char *const *)slot, ""));
    else if (field->type == PROTOBUF_C_TYPE_INT64 && rule->time)
        buffer_add_json_string(output, time_format(*(const Time *)slot));
    else if (field->type == PROTOBUF_C_TYPE_INT64)
        decimal_write(output, *(const int64_t *)slot, rule->decimals);
    else if (field->type == PROTOBUF_C_TYPE_INT32)
        decimal_write(output, *(const int32_t *)slot, rule->decimals);
    else if (field->type == PROTOBUF_C_TYPE_DOUBLE)
        write_double(output, *(const double *)slot);
    else if (field->type == PROTOBUF_C_TYPE_BOOL)
        buffer_add_text(output, *(const protobuf_c_boolean *)slot ? "true" : "false");
    else if (field->type == PROTOBUF_C_TYPE_ENUM)
        write_enum(output, field->descriptor, *(const int *)slot);
    else
        write_bytes(output, slot);
}

/* Puts a comma before every member or item but the first. */
static void separate(Buffer *output)
{
    char last = output->data[output->length - 1];
    if (last != '{' && last != '[')
        buffer_add_char(output, ',');
}

static void write_items(Buffer *output, const void *message, const Field *field,
                        const FieldRule *rule, Masking masking)
{
    for (size_t i = 0; i < *field_count(message, field); i++) {
        const void *slot = field_item(message, field, i);
        separate(output);
        if (rule->is_map) {
            const void *entry = slot_message(slot);
            const Field *value = map_value_field(field);
            buffer_add_json_string(output, map_entry_key(field, entry));
            buffer_add_char(output, ':');
            write_slot(output, value, rule, field_slot(entry, value), masking);
        } else {
            write_slot(output, field, rule, slot, masking);
        }
    }
}

static bool shows(const void *message, const Field *field, const FieldRule *rule)
{
    if (field_is_repeated(field) && !rule->is_map)
        return true;
    bool is_number = field->type == PROTOBUF_C_TYPE_INT64 || field->type == PROTOBUF_C_TYPE_INT32 ||
                     field->type == PROTOBUF_C_TYPE_DOUBLE || field->type == PROTOBUF_C_TYPE_BOOL;
    return (is_number && !rule->time && !field_is_choice(field)) || field_is_set(message, field);
}

static void write_field(Buffer *output, const void *message, const Field *field,
                        const FieldRule *rule, Masking masking)
{
    if (field_is_repeated(field)) {
        buffer_add_char(output, rule->is_map ? '{' : '[');
        write_items(output, message, field, rule, masking);
        buffer_add_char(output, rule->is_map ? '}' : ']');
    } else if (shows(message, field, rule)) {
        write_slot(output, field, rule, field_slot(message, field), masking);
    } else {
        bool is_text = field->type == PROTOBUF_C_TYPE_STRING && !field_is_choice(field);
        buffer_add_text(output, is_text && !rule->nullable ? "\"\"" : "null");
    }
}

static Masking masking_inside(const FieldRule *rule, Masking masking)
{
    return masking == MASK_PERSONAL && rule->personal ? MASK_EVERYTHING : masking;
}

static void write_members(Buffer *output, const void *message, Masking masking)
{
    const MessageType *type = message_type(message);
    for (const Field *field = type->fields; field < type->fields + type->n_fields; field++) {
        const FieldRule *rule = field_rule(type, field);
        bool is_forced = (rule->always || rule->nullable) && !rule->flatten;
        if (rule->hidden || !(is_forced || shows(message, field, rule)))
            continue;

        Masking inner = masking_inside(rule, masking);
        if (rule->flatten && rule->is_map) {
            write_items(output, message, field, rule, inner);
        } else if (rule->flatten) {
            write_members(output, slot_message(field_slot(message, field)), inner);
        } else {
            separate(output);
            buffer_add_char(output, '"');
            buffer_add_text(output, field->name);
            buffer_add(output, "\":", 2);
            write_field(output, message, field, rule, inner);
        }
    }
}

static void write_message(Buffer *output, const void *message, Masking masking)
{
    if (!message) {
        buffer_add_text(output, "null");
        return;
    }
    const Field *unwrapped = unwrapped_field(message_type(message));
    if (unwrapped) {
        const FieldRule *rule = field_rule(message_type(message), unwrapped);
        write_field(output, message, unwrapped, rule, masking_inside(rule, masking));
        return;
    }
    buffer_add_char(output, '{');
    write_members(output, message, masking);
    buffer_add_char(output, '}');
}

void codec_write_json(Buffer *output, const void *message)
{
    write_message(output, message, MASK_NOTHING);
}

Bytes codec_to_json(const void *message)
{
    Buffer output = {0};
    write_message(&output, message, MASK_NOTHING);
    return buffer_bytes(&output);
}

Bytes codec_to_masked_json(const void *message)
{
    Buffer output = {0};
    write_message(&output, message, MASK_PERSONAL);
    return buffer_bytes(&output);
}
