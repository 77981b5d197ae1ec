/* Inside the codec: filling structs from a jansson tree. */
#pragma once

#include "common/codec/check.h"
#include "common/codec/document.h"

typedef enum Dialect {
    DIALECT_OWN,
    /* Unknown fields and enum values are skipped, and numbers may come as strings. */
    DIALECT_FOREIGN,
    /* Every value is a string, or a list of them if its name came more than once. */
    DIALECT_QUERY,
} Dialect;

typedef struct Reader {
    Dialect dialect;
    Document document;
    Checker checker;
} Reader;

/* Reads and checks any value but a message. */
void read_scalar(Reader *reader, const Place *place, const Field *field, const FieldRule *rule,
                 const json_t *json, void *slot);

/* Reads the document's root, and uses the tree up. */
const Problem *read_document(Reader *reader, const MessageType *type, void *message);
