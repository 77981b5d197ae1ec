/*
 * The calls that catalog makes to OpenSearch. Buyers search the alias `index-name`, and a rebuild
 * fills the alias `index-name`-next. Every failure is a transient problem.
 */
#pragma once

#include <jansson.h>

#include "common/base/buffer.h"
#include "common/base/settings.h"
#include "services/catalog/state.pb-c.h"

extern const Setting opensearch_settings[];

/* Its problem is not transient, and never quotes the URL, which may hold a password. */
const Problem *opensearch_check_settings(void);

/* Follows member names down from `value`. NULL if one is missing. */
#define JSON_AT(value, ...) json_at((value), (const char *const[]){__VA_ARGS__, NULL})
json_t *json_at(json_t *value, const char *const *names);

const Problem *opensearch_search(const json_t *body, json_t **answer);

/* Our indices as OpenSearch has them. A name is "" if no index has that alias. */
typedef struct Indices {
    const char *live;
    const char *next;
    const char **others;
    size_t n_others;
} Indices;

const Problem *indices_read(Indices *indices);

const Problem *indices_delete_others(const Indices *indices);

/* Replaces the next index with an empty one. */
const Problem *indices_begin_next(Indices *indices);

/* The next index becomes the live one, and that one of the others, in one step. */
const Problem *indices_promote_next(const Indices *indices);

/* An index keeps the document only if it has no higher `version` of it. */
void bulk_add(Buffer *bulk, const SearchDocument *document, int64_t version);

/* What was written to the live index can be searched when this returns. */
const Problem *bulk_send_to_live(const Buffer *bulk);
const Problem *bulk_send_to_next(const Buffer *bulk);
