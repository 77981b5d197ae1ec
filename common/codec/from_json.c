#include "common/codec/codec.h"
#include "common/codec/reader.h"

enum {
    DEFAULT_MAX_LENGTH = 255
};

static const Problem *read_json(Reader *reader, const MessageType *type, Bytes json, void *message)
{
    const Problem *problem = document_parse(json, &reader->document);
    return problem ? problem : read_document(reader, type, message);
}

const Problem *codec_from_json(const MessageType *type, Bytes json, void *message)
{
    Reader reader = {.dialect = DIALECT_OWN, .checker.default_length = DEFAULT_MAX_LENGTH};
    return read_json(&reader, type, json, message);
}

const Problem *codec_from_foreign_json(const MessageType *type, Bytes json, void *message)
{
    Reader reader = {.dialect = DIALECT_FOREIGN, .checker.allows_controls = true};
    return read_json(&reader, type, json, message);
}

/* UTF-8 is left to the checker, which can name the field. */
static void add_pair(json_t *object, Pair pair)
{
    json_t *value = json_string_nocheck(text_or(pair.value, ""));
    json_t *earlier = json_object_get(object, pair.name);
    if (json_is_array(earlier))
        json_array_append(earlier, value);
    else
        json_object_set_nocheck(object, pair.name,
                                earlier ? json_pack("[OO]", earlier, value) : value);
}

const Problem *codec_from_pairs(const MessageType *type, const Pair *pairs, size_t count,
                                void *message)
{
    Reader reader = {
        .dialect = DIALECT_QUERY,
        .document.root = json_object(),
        .checker.default_length = DEFAULT_MAX_LENGTH,
    };
    for (size_t i = 0; i < count; i++) {
        if (!text_is_empty(pairs[i].name))
            add_pair(reader.document.root, pairs[i]);
    }
    return read_document(&reader, type, message);
}
