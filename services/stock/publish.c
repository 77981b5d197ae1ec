/*
 * A change only marks its level as unpublished, in the row that it writes anyway. This chore
 * publishes the marked levels and clears their marks in one commit, so however many changes came
 * in between give one record, and a crash loses none.
 */
#include "common/store/store.h"
#include "services/stock/stock.h"

enum {
    LEVELS_PER_COMMIT = 500,
    /* A mark is made before its commit, so the search goes on for a while after it. */
    ALERT_MS = 3 * SECONDS,
    /* For the marks of a replica that died, and of a commit that took longer than that. */
    PATROL_MS = 15 * SECONDS,
};

static Deadline alert_until;
static Deadline next_patrol;

void level_mark_unpublished(Level *level)
{
    level->unpublished = true;
    alert_until = deadline_in(ALERT_MS);
}

static StockLevelChanged *level_event(const Level *level, const char *sku)
{
    StockLevelChanged *event = stock_level_changed_new();
    event->sku = sku;
    event->version = level->revision;
    event->tracked = level->tracked;
    event->available = level_available(level);
    return event;
}

const Problem *decide_publish(Change *change, void *input)
{
    const Skus *skus = input;
    for (size_t i = 0; i < skus->count; i++) {
        const char *sku = skus->items[i];
        Level *level = change_get(change, &levels, sku);
        if (level && level->unpublished) {
            level->unpublished = false;
            change_publish(change, "stock.levels", sku, level_event(level, sku));
        }
    }
    return NULL;
}

static const Problem *find_unpublished(const char *after, Skus *skus)
{
    Rows *rows = NULL;
    const Problem *problem = sql_run(SQL("SELECT key FROM levels"
                                         " WHERE unpublished AND key > $1"
                                         " ORDER BY key LIMIT $2",
                                         sql_text(after), sql_integer(LEVELS_PER_COMMIT)),
                                     &rows);
    for (size_t i = 0; !problem && i < rows_count(rows); i++)
        PUSH(skus->items, skus->count, rows_text(rows, i, 0));
    return problem;
}

/* It passes over the keys once, so that busy SKUs cannot starve those that sort after them. */
static const Problem *publish_marked(void)
{
    for (const char *after = "";;) {
        Skus skus = {0};
        const Problem *problem = find_unpublished(after, &skus);
        if (problem || skus.count == 0)
            return problem;

        problem = store_run(decide_publish, &skus);
        if (problem || skus.count < LEVELS_PER_COMMIT)
            return problem;
        after = skus.items[skus.count - 1];
    }
}

const Problem *publish_levels(void)
{
    if (!deadline_left(alert_until) && deadline_left(next_patrol))
        return NULL;

    const Problem *problem = publish_marked();
    next_patrol = deadline_in(problem ? 0 : PATROL_MS);
    return problem;
}
