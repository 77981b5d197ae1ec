/*
 * A flight fetches keys from Redis or the source, for everyone who wants them meanwhile. It has a
 * task and memory of its own, so that any of them may give up. Private to common/cache.
 */
#pragma once

#include "common/cache/shelf.h"

typedef struct Flight Flight;

/* One key of a flight. */
typedef struct Seat {
    Flight *flight;
    const char *key;
    const void *input;
    /* The rest is known once it has landed. */
    Entry *entry;
    bool came_from_redis;
    /* The number of the first drop that made the entry old during the flight, or 0. */
    int64_t spoiled_by;
} Seat;

/*
 * Gives the seat of the item's key, which lasts as long as the current scope. If no flight has the
 * key it joins `*boarding`, which is made if it is NULL. Start that before waiting for anything.
 */
const Seat *flight_book(Cache *cache, const CacheItem *item, Flight **boarding);
void flight_start(Flight *flight);

/* Waits, no longer than the scope's deadline, for the seat to have an entry. */
const Problem *flight_await(const Seat *seat);

/* Keeps what the flights under way bring out of the caches, if it has any of the tags. */
void flights_drop(const char *const *tags, size_t count);

/* How many times flights_drop was called. */
int64_t drop_count(void);
