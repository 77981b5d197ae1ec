#include <glib.h>
#include <string.h>

#include "common/codec/decimal.h"
#include "common/codec/format.h"
#include "common/codec/reader.h"

/* One JSON value on its way into a field. */
typedef struct Value {
    const Reader *reader;
    Checker *checker;
    const Place *place;
    const FieldRule *rule;
    const json_t *json;
} Value;

/* NULL unless it is a string that C can hold. */
static const char *text_of(const Value *value)
{
    const char *text = json_string_value(value->json);
    return text && strlen(text) == json_string_length(value->json) ? text : NULL;
}

/* Empty unless it is a number. */
static Bytes literal_of(const Value *value)
{
    if (json_is_real(value->json))
        return document_literal(&value->reader->document, value->json);
    if (json_is_integer(value->json))
        return bytes_of(decimal_format(json_integer_value(value->json), 0));

    Bytes text = bytes_of(text_or(text_of(value), ""));
    bool is_number = value->reader->dialect != DIALECT_OWN && decimal_length(text) == text.length;
    return is_number ? text : bytes_of("");
}

static void read_text(const Value *value, const char **text)
{
    const char *given = text_of(value);
    if (!given) {
        complain(value->checker, value->place, "%s",
                 json_is_string(value->json) ? "Must not hold NUL." : "Must be a string.");
        return;
    }
    *text = value->rule->format ? format_tidy(value->rule->format, given) : given;
    check_text(value->checker, value->place, value->rule, *text);
}

static void read_bytes(const Value *value, ProtobufCBinaryData *bytes)
{
    const char *text = text_of(value);
    if (text) {
        bytes->data = scope_own(g_base64_decode(text, &bytes->len), g_free);
        /* GLib skips what it cannot decode; encoding again shows whether it had to. */
        g_autofree char *again = g_base64_encode(bytes->data, bytes->len);
        if (text_equal(again, text)) {
            check_size(value->checker, value->place, value->rule, bytes->len);
            return;
        }
    }
    complain(value->checker, value->place, "Must be a string in base64.");
}

static void read_time(const Value *value, Time *time)
{
    const char *text = text_of(value);
    if (!text || !time_parse(text, time))
        complain(value->checker, value->place,
                 "Must be an RFC 3339 time with an offset, such as 2027-01-31T09:00:00+03:00.");
    else if (*time == 0)
        complain(value->checker, value->place, "Must not be the first instant of 1970.");
}

static void read_integer(const Value *value, int64_t lowest, int64_t highest, int64_t *number)
{
    int decimals = value->rule->decimals;
    DecimalResult result = DECIMAL_EXACT;
    if (json_is_integer(value->json) && decimals == 0)
        *number = json_integer_value(value->json);
    else
        result = decimal_parse(literal_of(value), decimals, number);

    if (result == DECIMAL_TOO_LARGE || *number < lowest || *number > highest)
        complain(value->checker, value->place, "Is out of range.");
    else if (result == DECIMAL_EXACT)
        check_integer(value->checker, value->place, value->rule, *number);
    else if (decimals == 0)
        complain(value->checker, value->place, "Must be a whole number.");
    else
        complain(value->checker, value->place, "Must be a number with at most %d decimals.",
                 decimals);
}

static void read_int32(const Value *value, int32_t *number)
{
    int64_t wide = 0;
    read_integer(value, INT32_MIN, INT32_MAX, &wide);
    *number = (int32_t)wide;
}

static void read_double(const Value *value, double *number)
{
    Bytes literal = literal_of(value);
    if (literal.length == 0) {
        complain(value->checker, value->place, "Must be a number.");
        return;
    }
    *number = g_ascii_strtod(text_from(literal), NULL);
    check_double(value->checker, value->place, value->rule, *number);
}

static void read_boolean(const Value *value, protobuf_c_boolean *flag)
{
    const char *word = value->reader->dialect == DIALECT_QUERY ? text_of(value) : NULL;
    *flag = json_is_true(value->json) || text_equal(word, "true") || text_equal(word, "1");
    bool is_false =
        json_is_false(value->json) || text_equal(word, "false") || text_equal(word, "0");
    if (!*flag && !is_false)
        complain(value->checker, value->place, "Must be true or false.");
}

static void read_enum(const Value *value, const ProtobufCEnumDescriptor *type, int *number)
{
    const char *name = text_of(value);
    if (name && (enum_parse(type, name, number) || value->reader->dialect == DIALECT_FOREIGN))
        return;

    Buffer names = {0};
    for (unsigned i = 0; i < type->n_values; i++) {
        if (type->values[i].value != 0)
            buffer_add_format(&names, "%s%s", names.length ? ", " : "", type->values[i].name);
    }
    complain(value->checker, value->place, "Must be one of: %s.", buffer_text(&names));
}

void read_scalar(Reader *reader, const Place *place, const Field *field, const FieldRule *rule,
                 const json_t *json, void *slot)
{
    Value value = {reader, &reader->checker, place, rule, json};
    if (reader->dialect == DIALECT_QUERY && json_is_array(json))
        complain(value.checker, place, "Must be given only once.");
    else if (field->type == PROTOBUF_C_TYPE_STRING)
        read_text(&value, (const char **)slot);
    else if (field->type == PROTOBUF_C_TYPE_INT64 && rule->time)
        read_time(&value, slot);
    else if (field->type == PROTOBUF_C_TYPE_INT64)
        read_integer(&value, INT64_MIN, INT64_MAX, slot);
    else if (field->type == PROTOBUF_C_TYPE_INT32)
        read_int32(&value, slot);
    else if (field->type == PROTOBUF_C_TYPE_DOUBLE)
        read_double(&value, slot);
    else if (field->type == PROTOBUF_C_TYPE_BOOL)
        read_boolean(&value, slot);
    else if (field->type == PROTOBUF_C_TYPE_ENUM)
        read_enum(&value, field->descriptor, slot);
    else
        read_bytes(&value, slot);
}
