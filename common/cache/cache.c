#include "common/cache/cache.h"

#include "common/cache/flight.h"
#include "common/cache/remote.h"
#include "common/observe/metrics.h"

static Metric requests = {
    .name = "pazar_cache_requests_total",
    .help = "Keys asked of a cache: a hit in the process, a redis_hit, a miss, or served stale.",
    .labels = {"cache", "result"}};

/* The items of one cache_get that the process did not have. */
typedef struct Search {
    Cache *cache;
    CacheItem **items;
    size_t n_items;
    int64_t drops_before;
    Time began_at;
} Search;

static void answer(const Cache *cache, CacheItem *item, Entry *entry, const char *result)
{
    entry_hold(entry);
    item->found = entry->value.data != NULL;
    item->value = entry->value;
    item->message = entry->message;
    item->is_stale = false;
    if (result)
        metric_count(&requests, LABELS(cache->name, result), 1);
}

/*
 * What only the process keeps is made again every few seconds, and never from a database. On a
 * quiet day that would read as a cold cache, so it counts among the loads alone.
 */
static const char *result_of(const Cache *cache, const Seat *seat)
{
    if (cache->in_process_only)
        return NULL;
    return seat->came_from_redis ? "redis_hit" : "miss";
}

bool cache_peek(Cache *cache, CacheItem *item)
{
    Entry *entry = shelf_find(cache, item->key);
    if (!entry || !entry_is_fresh(entry))
        return false;
    answer(cache, item, entry, "hit");
    return true;
}

static bool answer_stale(Cache *cache, CacheItem *item, const Problem *problem)
{
    Entry *entry = shelf_find(cache, item->key);
    if (!entry || !cache->serves_stale || !problem_is_transient(problem))
        return false;
    answer(cache, item, entry, "stale");
    item->is_stale = true;
    return true;
}

/* A flight that was already under way may bring what had been dropped before the search began. */
static bool was_old_already(const Search *search, const Seat *seat)
{
    return (seat->spoiled_by && seat->spoiled_by <= search->drops_before) ||
           (seat->entry->expires_at && seat->entry->expires_at <= search->began_at);
}

/* Leaves in the search the items that need another flight. */
static const Problem *fetch(Search *search, bool is_last_try)
{
    Cache *cache = search->cache;
    size_t count = search->n_items;
    const Seat **seats = NEW_ARRAY(const Seat *, count);
    Flight *flight = NULL;
    for (size_t i = 0; i < count; i++)
        seats[i] = flight_book(cache, search->items[i], &flight);
    if (flight)
        flight_start(flight);

    search->n_items = 0;
    for (size_t i = 0; i < count; i++) {
        CacheItem *item = search->items[i];
        const Problem *problem = flight_await(seats[i]);
        if (problem) {
            if (!answer_stale(cache, item, problem))
                return problem;
        } else if (!is_last_try && was_old_already(search, seats[i])) {
            search->items[search->n_items++] = item;
        } else {
            answer(cache, item, seats[i]->entry, result_of(cache, seats[i]));
        }
    }
    return NULL;
}

const Problem *cache_get(Cache *cache, CacheItem *items, size_t count)
{
    Search search = {.cache = cache, .drops_before = drop_count()};
    for (size_t i = 0; i < count; i++) {
        if (!cache_peek(cache, &items[i]))
            APPEND(&search, items, &items[i]);
    }
    if (search.n_items == 0)
        return NULL;

    search.began_at = time_now();
    const Problem *problem = fetch(&search, false);
    return problem ? problem : fetch(&search, true);
}

void cache_drop(const char *const *tags, size_t count)
{
    for (size_t i = 0; i < count; i++)
        shelves_drop(tags[i]);
    flights_drop(tags, count);
    remote_drop(tags, count);
}
