/*
 * Turns what others send into checked messages, and messages into JSON, from their descriptors
 * and (rule) options. Input that does not parse is a 400 `malformed_body`. Input that breaks a
 * rule is a 422 `invalid_field` whose errors name the fields by JSON pointer.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"
#include "common/codec/message.h"

enum {
    MAX_JSON_DEPTH = 32
};

/* For our own API: an unknown field is an error. `message` is the address of a struct pointer. */
const Problem *codec_from_json(const MessageType *type, Bytes json, void *message);

/* For a provider's answers: unknown fields are skipped, and strings have no default length. */
const Problem *codec_from_foreign_json(const MessageType *type, Bytes json, void *message);

typedef struct Pair {
    const char *name;
    const char *value;
} Pair;

/*
 * For a query string. A repeated field takes its name several times. Names that match no field
 * go into the message's flattened map if it has one, and are errors if not.
 */
const Problem *codec_from_pairs(const MessageType *type, const Pair *pairs, size_t count,
                                void *message);

/* For events and internal calls. It also checks UTF-8 and nesting, and keeps unknown enums. */
const Problem *codec_from_protobuf(const MessageType *type, Bytes bytes, void *message);

/* Checks the rules on a message that was built by hand. */
const Problem *codec_check(const void *message);

/*
 * Numbers, booleans and lists always show. Empty strings and maps, zero times and enums, and
 * absent sub-messages and optionals are left out, unless their rule says `always` or `nullable`.
 */
void codec_write_json(Buffer *output, const void *message);
Bytes codec_to_json(const void *message);

/* As codec_to_json, with the `personal` fields masked. */
Bytes codec_to_masked_json(const void *message);

/* RFC 9457, and back. Reading always gives a problem: a plain one with `status` if need be. */
Bytes problem_to_json(const Problem *problem);
const Problem *problem_from_json(int status, Bytes json);
