#include "tests/fuzz/rig/invent.h"

#include <string.h>

#include "common/codec/field.h"
#include "tests/fuzz/rig/target.h"

enum {
    MAX_DEPTH = 6,
    MAX_ITEMS = 4,
    /* A choice with these bits set leaves out a field that is not required. */
    ABSENT = 0xc0,
};

static void *invent_at(const MessageType *type, Bytes *choices, int depth);

static const char *choose_text(uint8_t choice, Bytes *choices)
{
    static const char *const known[] = {USUAL_ID, "a", "b", "card", "invoice", "TRY", "tr", "en"};
    return choice < 4 * COUNT_OF(known) ? known[choice % COUNT_OF(known)]
                                        : as_utf8(take_bytes(choices, choice % 32));
}

const char *invent_text(Bytes *choices)
{
    return choose_text(take_byte(choices), choices);
}

static const char *text_for(const FieldRule *rule, uint8_t choice, Bytes *choices)
{
    static const struct {
        const char *format;
        const char *text;
    } examples[] = {{"email", "ada@example.com"},
                    {"country", "TR"},
                    {"date", "2027-01-31"},
                    {"url", "https://shop.example"},
                    {"json", "{}"}};

    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        if (text_equal(rule->format, examples[i].format))
            return examples[i].text;
    }
    const char *text = choose_text(choice, choices);
    if (rule->max_length && g_utf8_strlen(text, -1) > rule->max_length)
        return scope_own(g_utf8_substring(text, 0, rule->max_length), g_free);
    return text;
}

static int64_t number_for(const FieldRule *rule, uint8_t choice, Bytes *choices)
{
    const int64_t known[] = {
        rule->time ? USUAL_TIME : 1, 0, 2, 1000, -1, INT32_MAX, INT64_MAX, INT64_MIN};
    int64_t number = known[choice % COUNT_OF(known)];
    if (choice >= 8 * COUNT_OF(known)) {
        Bytes digits = take_bytes(choices, 1 + choice % sizeof number);
        number = 0;
        memcpy(&number, digits.data, digits.length);
    }
    return CLAMP(number, rule->has_min ? rule->min : INT64_MIN,
                 rule->has_max ? rule->max : INT64_MAX);
}

static void fill_slot(void *slot, const Field *field, const FieldRule *rule, uint8_t choice,
                      Bytes *choices, int depth)
{
    const ProtobufCEnumDescriptor *values = field->descriptor;
    Bytes bytes;
    switch (field->type) {
    case PROTOBUF_C_TYPE_MESSAGE:
        *(void **)slot = invent_at(field->descriptor, choices, depth + 1);
        break;
    case PROTOBUF_C_TYPE_STRING:
        *(const char **)slot = text_for(rule, choice, choices);
        break;
    case PROTOBUF_C_TYPE_BYTES:
        bytes = bytes_of(choose_text(choice, choices));
        *(ProtobufCBinaryData *)slot = (ProtobufCBinaryData){bytes.length, (uint8_t *)bytes.data};
        break;
    case PROTOBUF_C_TYPE_INT64:
        *(int64_t *)slot = number_for(rule, choice, choices);
        break;
    case PROTOBUF_C_TYPE_DOUBLE:
        *(double *)slot = (double)number_for(rule, choice, choices);
        break;
    case PROTOBUF_C_TYPE_BOOL:
        *(protobuf_c_boolean *)slot = choice & 1;
        break;
    case PROTOBUF_C_TYPE_ENUM:
        /* One more than we know, as a newer producer may send. */
        *(int *)slot = (int)((1 + choice) % (values->n_values + 1));
        break;
    default:
        *(int32_t *)slot = (int32_t)number_for(rule, choice, choices);
    }
}

static bool has_a_rival(const void *message, const Field *field)
{
    return field_is_choice(field) && *field_choice(message, field);
}

static void fill_field(void *message, const Field *field, Bytes *choices, int depth)
{
    const FieldRule *rule = field_rule(message_type(message), field);
    uint8_t choice = take_byte(choices);
    bool is_left_out = (choice & ABSENT) == ABSENT || depth > MAX_DEPTH;
    if ((is_left_out && !rule->required) || has_a_rival(message, field))
        return;

    if (!field_is_repeated(field)) {
        if (field_is_choice(field))
            *field_choice(message, field) = field->id;
        fill_slot(field_slot(message, field), field, rule, choice, choices, depth);
        return;
    }
    size_t count = *field_count(message, field) = 1 + choice % MAX_ITEMS;
    field_reserve(message, field, count);
    for (size_t i = 0; i < count; i++)
        fill_slot(field_item(message, field, i), field, rule, take_byte(choices), choices, depth);
}

static void *invent_at(const MessageType *type, Bytes *choices, int depth)
{
    void *message = message_new(type);
    for (unsigned i = 0; i < type->n_fields; i++)
        fill_field(message, &type->fields[i], choices, depth);
    return message;
}

void *invent_message(const MessageType *type, Bytes *choices)
{
    return invent_at(type, choices, 1);
}
