#include <stdlib.h>
#include <string.h>

#include "common/codec/reader.h"

/* A field of a struct that is being filled. */
typedef struct Target {
    void *message;
    const Field *field;
    const FieldRule *rule;
} Target;

static Target target_of(void *message, const Field *field)
{
    return (Target){message, field, field_rule(message_type(message), field)};
}

static void *read_message(Reader *reader, const Place *place, const MessageType *type,
                          json_t *json);

static void read_slot(Reader *reader, const Place *place, const Field *field, const FieldRule *rule,
                      json_t *json, void *slot)
{
    if (field->type == PROTOBUF_C_TYPE_MESSAGE)
        *(void **)slot = read_message(reader, place, field->descriptor, json);
    else
        read_scalar(reader, place, field, rule, json, slot);
}

static void read_list(Reader *reader, const Place *place, Target list, json_t *json)
{
    bool is_lone_item = reader->dialect == DIALECT_QUERY && json_is_string(json);
    if (!is_lone_item && !json_is_array(json)) {
        complain(&reader->checker, place, "Must be a list.");
        return;
    }
    size_t count = is_lone_item ? 1 : json_array_size(json);
    if (!check_count(&reader->checker, place, list.rule, count))
        return;

    field_reserve(list.message, list.field, count);
    *field_count(list.message, list.field) = count;
    for (size_t i = 0; i < count && !checker_is_full(&reader->checker); i++) {
        json_t *item = is_lone_item ? json : json_array_get(json, i);
        read_slot(reader, &(Place){place, NULL, i}, list.field, list.rule, item,
                  field_item(list.message, list.field, i));
    }
}

static int compare_keys(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

/* Of the members that are not null. */
static const char **sorted_keys(json_t *object, size_t *count)
{
    const char **keys = NEW_ARRAY(const char *, json_object_size(object) + 1);
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        if (!json_is_null(value))
            keys[(*count)++] = key;
    }
    qsort((void *)keys, *count, sizeof *keys, compare_keys);
    return keys;
}

static bool is_object(Reader *reader, const Place *place, const json_t *json)
{
    if (!json_is_object(json))
        complain(&reader->checker, place, "Must be an object.");
    return json_is_object(json);
}

static void read_map(Reader *reader, const Place *place, Target map, json_t *json)
{
    if (!is_object(reader, place, json))
        return;
    size_t count = 0;
    const char **keys = sorted_keys(json, &count);
    if (!check_count(&reader->checker, place, map.rule, count))
        return;

    field_reserve(map.message, map.field, count);
    *field_count(map.message, map.field) = count;
    const Field *value = map_value_field(map.field);
    for (size_t i = 0; i < count && !checker_is_full(&reader->checker); i++) {
        void *entry = message_new(map.field->descriptor);
        *(void **)field_item(map.message, map.field, i) = entry;
        *(const char **)field_slot(entry, map_key_field(map.field)) = keys[i];

        Place inner = {place, keys[i], 0};
        if (check_key(&reader->checker, &inner, map.rule))
            read_slot(reader, &inner, value, map.rule, json_object_get(json, keys[i]),
                      field_slot(entry, value));
    }
}

static bool choose(Reader *reader, const Place *place, Target target)
{
    uint32_t *choice = field_choice(target.message, target.field);
    if (*choice == 0) {
        *choice = target.field->id;
        return true;
    }
    const Field *rival =
        protobuf_c_message_descriptor_get_field(message_type(target.message), *choice);
    complain(&reader->checker, place, "Cannot be given together with %s.", rival->name);
    return false;
}

static bool is_absent(const Reader *reader, const json_t *json)
{
    bool is_empty_text = json_is_string(json) && json_string_length(json) == 0;
    return !json || json_is_null(json) || (reader->dialect == DIALECT_QUERY && is_empty_text);
}

static void read_field(Reader *reader, const Place *place, Target target, json_t *json)
{
    /* An optional string is a part of a PATCH, where null clears a value and absence keeps it. */
    if (json_is_null(json) && reader->dialect == DIALECT_OWN && field_is_choice(target.field) &&
        target.field->type == PROTOBUF_C_TYPE_STRING)
        json = json_string("");

    if (is_absent(reader, json)) {
        if (target.rule->required)
            complain_of_absence(&reader->checker, place);
    } else if (target.rule->is_map) {
        read_map(reader, place, target, json);
    } else if (field_is_repeated(target.field)) {
        read_list(reader, place, target, json);
    } else if (!field_is_choice(target.field) || choose(reader, place, target)) {
        read_slot(reader, place, target.field, target.rule, json,
                  field_slot(target.message, target.field));
    }
}

/* Takes the members that it reads out of `object`. A flattened map is left in `rest`. */
static void *read_members(Reader *reader, const Place *place, const MessageType *type,
                          json_t *object, Target *rest)
{
    void *message = message_new(type);
    for (const Field *field = type->fields; field < type->fields + type->n_fields; field++) {
        Target target = target_of(message, field);
        if (target.rule->hidden)
            continue;
        if (target.rule->flatten && target.rule->is_map) {
            *rest = target;
        } else if (target.rule->flatten) {
            *(void **)field_slot(message, field) =
                read_members(reader, place, field->descriptor, object, rest);
        } else {
            json_t *member = json_incref(json_object_get(object, field->name));
            if (member)
                json_object_del(object, field->name);
            read_field(reader, &(Place){place, field->name, 0}, target, member);
        }
    }
    return message;
}

static void refuse_members(Reader *reader, const Place *place, json_t *object)
{
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(object, key, value)
    {
        complain(&reader->checker, &(Place){place, key, 0}, "Is not a known field.");
    }
}

static void *read_message(Reader *reader, const Place *place, const MessageType *type, json_t *json)
{
    const Field *unwrapped = unwrapped_field(type);
    if (unwrapped) {
        void *message = message_new(type);
        read_field(reader, place, target_of(message, unwrapped), json);
        return message;
    }
    if (!is_object(reader, place, json))
        return NULL;

    Target rest = {0};
    void *message = read_members(reader, place, type, json, &rest);
    if (rest.field)
        read_map(reader, place, rest, json);
    else if (reader->dialect != DIALECT_FOREIGN)
        refuse_members(reader, place, json);
    return message;
}

const Problem *read_document(Reader *reader, const MessageType *type, void *message)
{
    if (!json_is_object(reader->document.root) && !unwrapped_field(type))
        return problem_new(400, "malformed_body", "The body must be a JSON object.");

    void *result = read_message(reader, NULL, type, reader->document.root);
    if (reader->checker.problem)
        return reader->checker.problem;
    memcpy(message, (const void *)&result, sizeof result);
    return NULL;
}
