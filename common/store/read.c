/* Reads of committed state, outside any decision. */
#include <glib.h>

#include "common/runtime/task.h"
#include "common/store/store.h"

enum {
    DEFAULT_PAGE_SIZE = 50
};

typedef struct Lookup {
    const char *key;
    Scope *scope;
    void *state;
    int64_t version;
    const Problem *problem;
} Lookup;

/* Lookups in one table that share a query. It lives on the stack of the task that runs it. */
typedef struct Gathering {
    const Aggregate *aggregate;
    GPtrArray *lookups;
    Waiters done;
} Gathering;

static Gathering *open_gathering;

static void look_up(const Aggregate *aggregate, Lookup *const *lookups, size_t count)
{
    const char **keys = NEW_ARRAY(const char *, count);
    for (size_t i = 0; i < count; i++)
        keys[i] = lookups[i]->key;

    /* With its LIMIT, the subquery stays one probe of the index for each key. */
    const char *query =
        text_format("SELECT state, version FROM unnest($1) WITH ORDINALITY AS wanted (key, place)"
                    " LEFT JOIN LATERAL (SELECT state, version FROM %s"
                    "                    WHERE key = wanted.key LIMIT 1) AS found ON true"
                    " ORDER BY place",
                    aggregate->table);
    Rows *rows = NULL;
    const Problem *problem = sql_run(SQL(query, sql_texts(keys, count)), &rows);
    for (size_t i = 0; i < count; i++) {
        Lookup *lookup = lookups[i];
        Scope *own = scope_switch(lookup->scope);
        lookup->problem = problem_copy(problem);
        lookup->version = problem ? 0 : rows_integer(rows, i, 1);
        lookup->state = lookup->version ? rows_state(rows, i, 0, aggregate->type) : NULL;
        scope_switch(own);
    }
}

/* Jobs start in crowds, and each begins by reading its own row. */
static void look_up_in_company(const Aggregate *aggregate, Lookup *lookup)
{
    if (open_gathering && open_gathering->aggregate == aggregate) {
        g_ptr_array_add(open_gathering->lookups, lookup);
        task_wait(&open_gathering->done, NO_DEADLINE);
        return;
    }

    g_autoptr(GPtrArray) lookups = g_ptr_array_new();
    g_ptr_array_add(lookups, lookup);
    Gathering gathering = {aggregate, lookups, {0}};
    open_gathering = &gathering;
    task_sleep(0);
    if (open_gathering == &gathering)
        open_gathering = NULL;
    look_up(aggregate, (Lookup *const *)lookups->pdata, lookups->len);
    wake_all(&gathering.done);
}

const Problem *store_read(const Aggregate *aggregate, const char *key, void *state,
                          int64_t *version)
{
    Lookup lookup = {key, .scope = scope_current()};
    if (lookup.scope->is_background)
        look_up_in_company(aggregate, &lookup);
    else
        look_up(aggregate, &(Lookup *){&lookup}, 1);
    *(void **)state = lookup.state;
    if (version)
        *version = lookup.version;
    return lookup.problem;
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
