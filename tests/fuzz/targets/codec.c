/* The codec, over every message type. An input begins with the index of its type. */
#include "common/codec/codec.h"

#include "common/codec/field.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/target.h"
#include "tests/fuzz/rig/types.h"

static const MessageType *take_type(Bytes *input)
{
    return all_types.items[take_index(input, all_types.count)];
}

static void sow_with(Bytes (*encode)(const void *message))
{
    for (size_t i = 0; i < all_types.count; i++) {
        Buffer seed = {0};
        Bytes encoded = encode(invent_message(all_types.items[i], &(Bytes){"", 0}));
        buffer_add(&seed, index_bytes(i).data, 2);
        buffer_add(&seed, encoded.data, encoded.length);
        seed_add(buffer_bytes(&seed));
    }
}

static void sow_json(void)
{
    sow_with(codec_to_json);
}

static void sow_protobuf(void)
{
    sow_with(message_pack);
}

static bool was_read(const Problem *problem)
{
    if (problem) {
        REQUIRE(problem->status == 400 || problem->status == 422);
        REQUIRE(is_json(problem_to_json(problem)));
    }
    return !problem;
}

/* What a request brought may go into an event, so its consumers must take it unchanged. */
static void require_it_travels(const void *message)
{
    void *arrived = NULL;
    const Problem *problem =
        codec_from_protobuf(message_type(message), message_pack(message), &arrived);
    REQUIRE_SAME(problem ? text_from(problem_to_json(problem)) : NULL, NULL);
    REQUIRE(bytes_equal(message_pack(arrived), message_pack(message)));
}

FUZZ_SOWN(json, sow_json)
{
    const MessageType *type = take_type(&input);
    void *message = NULL;
    if (was_read(codec_from_foreign_json(type, input, &message)))
        codec_to_masked_json(message);
    if (!was_read(codec_from_json(type, input, &message)))
        return;

    require_it_travels(message);
    Bytes written = codec_to_json(message);
    if (!codec_from_json(type, written, &message))
        REQUIRE_SAME(text_from(codec_to_json(message)), text_from(written));
}

FUZZ_SOWN(protobuf, sow_protobuf)
{
    const MessageType *type = take_type(&input);
    void *message = NULL;
    if (!was_read(codec_from_protobuf(type, input, &message)))
        return;

    require_it_travels(message);
    codec_to_json(message);
    codec_to_masked_json(message);
}

static void sow_pairs(void)
{
    for (size_t i = 0; i < all_types.count; i++) {
        const MessageType *type = all_types.items[i];
        Buffer seed = {0};
        buffer_add(&seed, index_bytes(i).data, 2);
        for (const Field *field = type->fields; field < type->fields + type->n_fields; field++)
            buffer_add_format(&seed, "%s=1&", field->name);
        seed_add(buffer_bytes(&seed));
    }
}

FUZZ_SOWN(pairs, sow_pairs)
{
    const MessageType *type = take_type(&input);
    Pair *pairs = NULL;
    size_t count = 0;
    while (input.length) {
        Bytes part = take_until(&input, "&");
        const char *name = as_utf8(take_until(&part, "="));
        PUSH(pairs, count, ((Pair){name, as_utf8(part)}));
    }
    void *message = NULL;
    if (was_read(codec_from_pairs(type, pairs, count, &message)))
        require_it_travels(message);
}

FUZZ(problem, "{\"status\": 422, \"code\": \"invalid_field\", \"detail\": \"No.\","
              " \"errors\": [{\"pointer\": \"/a\", \"detail\": \"No.\"}]}")
{
    REQUIRE(is_json(problem_to_json(problem_from_json(400, input))));
}
