/* Inside the codec: JSON text as a jansson tree whose numbers have lost nothing. */
#pragma once

#include <jansson.h>

#include "common/base/problem.h"

typedef struct Document {
    Bytes source;
    json_t *root;
} Document;

/* Empty text is {}. Strings may hold NUL, so that the reader can name the field. */
const Problem *document_parse(Bytes json, Document *document);

/* How a jansson `real` of this document was spelt. Its value means nothing else. */
Bytes document_literal(const Document *document, const json_t *real);
