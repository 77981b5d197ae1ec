/*
 * protobuf-c trusts its input: it recurses without limit, cuts a string at a NUL, and merges a
 * sub-message that comes many times at quadratic cost. So the bytes are walked once before it.
 */
#include <glib.h>
#include <string.h>

#include "common/codec/check.h"
#include "common/codec/codec.h"

typedef struct Wire {
    const uint8_t *at;
    const uint8_t *end;
} Wire;

static const char *const garbled = "it is cut short or garbled";

static bool take_varint(Wire *wire, uint64_t *number)
{
    *number = 0;
    for (int shift = 0; shift < 64 && wire->at < wire->end; shift += 7) {
        uint8_t byte = *wire->at++;
        *number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return true;
    }
    return false;
}

static bool take_bytes(Wire *wire, uint64_t length, Wire *taken)
{
    if (length > (uint64_t)(wire->end - wire->at))
        return false;
    *taken = (Wire){wire->at, wire->at + length};
    wire->at += length;
    return true;
}

static bool take_value(Wire *wire, uint64_t wire_type, Wire *content)
{
    uint64_t number = 0;
    switch (wire_type) {
    case PROTOBUF_C_WIRE_TYPE_VARINT:
        return take_varint(wire, &number);
    case PROTOBUF_C_WIRE_TYPE_64BIT:
        return take_bytes(wire, 8, content);
    case PROTOBUF_C_WIRE_TYPE_32BIT:
        return take_bytes(wire, 4, content);
    case PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED:
        return take_varint(wire, &number) && take_bytes(wire, number, content);
    default:
        return false;
    }
}

static const char *find_flaw(const MessageType *type, Wire wire, int depth);

static const char *find_flaw_in_field(const Field *field, Wire content, bool *seen, int depth)
{
    if (field->type == PROTOBUF_C_TYPE_STRING) {
        size_t length = (size_t)(content.end - content.at);
        bool is_text = g_utf8_validate_len((const char *)content.at, length, NULL);
        return is_text ? NULL : text_format("%s holds NUL or is not UTF-8", field->name);
    }
    if (field->type != PROTOBUF_C_TYPE_MESSAGE)
        return NULL;
    if (*seen && !field_is_repeated(field))
        return text_format("%s comes twice", field->name);
    *seen = true;
    return find_flaw(field->descriptor, content, depth + 1);
}

static const char *find_flaw(const MessageType *type, Wire wire, int depth)
{
    if (depth > MAX_JSON_DEPTH)
        return "it is nested too deeply";

    bool seen[type->n_fields + 1];
    memset(seen, 0, sizeof seen);
    while (wire.at < wire.end) {
        uint64_t tag = 0;
        Wire content = {wire.at, wire.at};
        if (!take_varint(&wire, &tag) || tag < 8 || tag > UINT32_MAX ||
            !take_value(&wire, tag & 7, &content))
            return garbled;

        const Field *field = protobuf_c_message_descriptor_get_field(type, (unsigned)(tag >> 3));
        if (!field)
            continue;
        const char *flaw = find_flaw_in_field(field, content, &seen[field - type->fields], depth);
        if (flaw)
            return flaw;
    }
    return NULL;
}

const Problem *codec_from_protobuf(const MessageType *type, Bytes bytes, void *message)
{
    if (bytes.length == 0)
        bytes = bytes_of("");
    const uint8_t *start = bytes.data;
    const char *flaw = find_flaw(type, (Wire){start, start + bytes.length}, 1);
    void *result = flaw ? NULL : message_unpack(type, bytes);
    if (!result)
        return problem_new(400, "malformed_body", "The bytes are not a valid %s: %s.", type->name,
                           text_or(flaw, garbled));

    Checker checker = {.allows_controls = true};
    check_message(&checker, NULL, result);
    if (checker.problem)
        return checker.problem;
    memcpy(message, (const void *)&result, sizeof result);
    return NULL;
}
