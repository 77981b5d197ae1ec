/* Reads of committed state, outside any decision. */
#include <glib.h>

#include "common/store/store.h"

enum {
    DEFAULT_PAGE_SIZE = 50
};

const Problem *store_read(const Aggregate *aggregate, const char *key, void *state,
                          int64_t *version)
{
    const char *query =
        text_format("SELECT state, version FROM %s WHERE key = $1", aggregate->table);
    Rows *rows = NULL;
    const Problem *problem = sql_run(SQL(query, sql_text(key)), &rows);
    bool is_found = !problem && rows_count(rows) == 1;
    *(void **)state = is_found ? rows_state(rows, 0, 0, aggregate->type) : NULL;
    if (version)
        *version = is_found ? rows_integer(rows, 0, 1) : 0;
    return problem;
}

const Problem *store_list(const Aggregate *aggregate, const char *prefix, const char *cursor,
                          int64_t limit, StorePage *page)
{
    prefix = text_or(prefix, "");
    limit = limit > 0 ? limit : DEFAULT_PAGE_SIZE;
    const char *query = text_format("SELECT key, state FROM %s"
                                    " WHERE key >= $1 AND key < $1 || chr(1114111) AND key > $2"
                                    " ORDER BY key LIMIT $3",
                                    aggregate->table);
    Rows *rows = NULL;
    const Problem *problem = sql_run(
        SQL(query, sql_text(prefix), sql_text(text_or(cursor, "")), sql_integer(limit + 1)), &rows);
    if (problem)
        return problem;

    page->count = MIN(rows_count(rows), (size_t)limit);
    page->keys = NEW_ARRAY(const char *, page->count);
    page->states = NEW_ARRAY(void *, page->count);
    for (size_t i = 0; i < page->count; i++) {
        page->keys[i] = rows_text(rows, i, 0);
        page->states[i] = rows_state(rows, i, 1, aggregate->type);
    }
    page->next_cursor = rows_count(rows) > page->count ? page->keys[page->count - 1] : "";
    return NULL;
}
