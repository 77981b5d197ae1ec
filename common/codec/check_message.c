#include "common/codec/check.h"
#include "common/codec/codec.h"

static void check_slot(Checker *checker, const Place *place, const Field *field,
                       const FieldRule *rule, const void *slot)
{
    switch (field->type) {
    case PROTOBUF_C_TYPE_STRING:
        check_text(checker, place, rule, *(const char *const *)slot);
        break;
    case PROTOBUF_C_TYPE_BYTES:
        check_size(checker, place, rule, ((const ProtobufCBinaryData *)slot)->len);
        break;
    case PROTOBUF_C_TYPE_INT32:
        check_integer(checker, place, rule, *(const int32_t *)slot);
        break;
    case PROTOBUF_C_TYPE_INT64:
        check_integer(checker, place, rule, *(const int64_t *)slot);
        break;
    case PROTOBUF_C_TYPE_DOUBLE:
        check_double(checker, place, rule, *(const double *)slot);
        break;
    case PROTOBUF_C_TYPE_MESSAGE:
        if (slot_message(slot))
            check_message(checker, place, slot_message(slot));
        else
            complain_of_absence(checker, place);
        break;
    default:
        break;
    }
}

static void check_entry(Checker *checker, const Place *place, const Field *map,
                        const FieldRule *rule, const void *entry)
{
    const Field *value = map_value_field(map);
    Place inner = {place, map_entry_key(map, entry), 0};
    if (check_key(checker, &inner, rule))
        check_slot(checker, &inner, value, rule, field_slot(entry, value));
}

static void check_items(Checker *checker, const Place *place, const void *message,
                        const Field *field, const FieldRule *rule)
{
    size_t count = *field_count(message, field);
    if (!check_count(checker, place, rule, count))
        return;

    for (size_t i = 0; i < count && !checker_is_full(checker); i++) {
        const void *slot = field_item(message, field, i);
        if (rule->is_map)
            check_entry(checker, place, field, rule, slot_message(slot));
        else
            check_slot(checker, &(Place){place, NULL, i}, field, rule, slot);
    }
}

/* A struct cannot tell a plain number that is 0 from one that was left out. */
static bool zero_is_a_value(const Field *field, const FieldRule *rule)
{
    if (field_is_repeated(field) || field_is_choice(field) || rule->time)
        return false;
    return field->type == PROTOBUF_C_TYPE_INT32 || field->type == PROTOBUF_C_TYPE_INT64 ||
           field->type == PROTOBUF_C_TYPE_DOUBLE || field->type == PROTOBUF_C_TYPE_BOOL;
}

void check_message(Checker *checker, const Place *place, const void *message)
{
    const MessageType *type = message_type(message);
    for (const Field *field = type->fields; field < type->fields + type->n_fields; field++) {
        const FieldRule *rule = field_rule(type, field);
        bool is_set = field_is_set(message, field);
        if (!is_set && !rule->required)
            continue;

        Place named = {place, field->name, 0};
        const Place *inner = rule->flatten || rule->unwrap ? place : &named;
        if (!is_set && !zero_is_a_value(field, rule))
            complain_of_absence(checker, inner);
        else if (field_is_repeated(field))
            check_items(checker, inner, message, field, rule);
        else
            check_slot(checker, inner, field, rule, field_slot(message, field));
    }
}

const Problem *codec_check(const void *message)
{
    Checker checker = {0};
    check_message(&checker, NULL, message);
    return checker.problem;
}
