/* The layer of a cache that is in the process. Private to common/cache. */
#pragma once

#include <glib.h>

#include "common/cache/cache.h"

/* A value, or the knowledge that there is none. It never changes, and is counted by references. */
typedef struct Entry {
    char *key;
    Bytes value;
    void *message;
    Time expires_at;
    Deadline fresh_until;
    struct Tag **tags;
    size_t n_tags;
    size_t size;
    GList place; /* in its shelf's order of use */
} Entry;

typedef struct Shelf {
    GHashTable *entries;
    GQueue by_use; /* the most recent first */
    size_t size;
    /* Key → the Seat of the flight that is fetching it. */
    GHashTable *seats;
} Shelf;

Shelf *shelf_of(Cache *cache);

/* Copies the load, and lasts as long as the current scope. NULL if it is not of the cache's type.
 */
Entry *entry_new(const Cache *cache, const CacheLoad *load);

/* Keeps the entry until the current scope ends. */
void entry_hold(Entry *entry);

bool entry_is_fresh(const Entry *entry);

/* The entry, fresh or not, or NULL. */
Entry *shelf_find(Cache *cache, const char *key);
void shelf_put(Cache *cache, Entry *entry);

/* Ends the freshness of the entries, on every shelf, that have the tag. */
void shelves_drop(const char *tag);
