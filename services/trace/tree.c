#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "services/trace/dossier.h"

typedef struct Walk {
    const Entry *entries;
    size_t count;
    bool *is_placed;
    Entry *placed;
    size_t n_placed;
} Walk;

static int by_time(const void *left, const void *right)
{
    const StoredEvent *first = ((const Entry *)left)->event;
    const StoredEvent *second = ((const Entry *)right)->event;
    if (first->occurred_at != second->occurred_at)
        return first->occurred_at < second->occurred_at ? -1 : 1;
    return strcmp(first->event_id, second->event_id);
}

/* It recurses no deeper than a trace has events. */
static void place(Walk *walk, size_t index, int32_t depth) // NOLINT(misc-no-recursion)
{
    if (walk->is_placed[index])
        return;
    walk->is_placed[index] = true;
    Entry entry = walk->entries[index];
    entry.depth = depth;
    walk->placed[walk->n_placed++] = entry;

    for (size_t i = 0; i < walk->count; i++) {
        if (text_equal(walk->entries[i].event->causation_id, entry.event->event_id))
            place(walk, i, depth + 1);
    }
}

void dossier_arrange(Dossier *dossier)
{
    size_t count = dossier->n_entries;
    if (count == 0)
        return;
    qsort(dossier->entries, count, sizeof(Entry), by_time);

    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < count; i++)
        g_hash_table_add(ids, (void *)dossier->entries[i].event->event_id);

    Walk walk = {dossier->entries, count, NEW_ARRAY(bool, count), NEW_ARRAY(Entry, count), 0};
    for (size_t i = 0; i < count; i++) {
        if (!g_hash_table_contains(ids, dossier->entries[i].event->causation_id))
            place(&walk, i, 0);
    }
    /* Only malformed headers make a circle, which has no root. */
    for (size_t i = 0; i < count; i++)
        place(&walk, i, 0);
    memcpy(dossier->entries, walk.placed, count * sizeof(Entry));
}
