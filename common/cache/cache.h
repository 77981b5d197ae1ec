/*
 * Read-through caches: this process (bounded, 5 s), then Redis (6 h), then the source.
 *
 *     static Cache sheets = {.name = "sheets", .load = load_sheets, .type = &sheet__descriptor};
 *
 *     CacheItem item = {.key = sku};
 *     problem = cache_get(&sheets, &item, 1);
 *
 * Each cache is a key space of its own, while tags span all the caches of a service. A Redis that
 * is down is skipped. docs/caching.md explains why an old value cannot come back.
 */
#pragma once

#include "common/events/event.h"
#include "common/redis/redis.h"

/* A service with caches in Redis lists these, and calls cache_start from its start hook. */
extern const Setting cache_settings[];

/* `service` begins its keys in Redis. Without this call, every cache stays in the process. */
const Problem *cache_start(const char *service);

/* The server that cache_start opens, for other data that may be evicted. */
extern Redis cache_redis;

/* One key for a loader to fill in. */
typedef struct CacheLoad {
    const char *key;
    /* A copy of the item's `input`. */
    const void *input;
    /* Leave it unset if the source has no such thing, which is cached too. */
    Bytes value;
    /* When the value stops being true, such as a campaign's start. 0 for never. */
    Time expires_at;
    /* Dropping any of these drops the value: APPEND(load, tags, tag). Tag what is absent too. */
    const char **tags;
    size_t n_tags;
} CacheLoad;

typedef struct Cache {
    const char *name;
    /*
     * Runs in a task of its own, with a deadline of 10 s, and never twice at once for one key.
     * Its problem goes to all who wait for any of the keys, and is not cached.
     */
    const Problem *(*load)(CacheLoad *loads, size_t count);
    /* If values are packed messages of a type, the process keeps them unpacked too. */
    const MessageType *type;
    /* Never in Redis. Set it if `load` reads another cache, whose values may lag behind Redis. */
    bool in_process_only;
    /* After a transient problem from `load`, give the old value if the process still has it. */
    bool serves_stale;
    /* Its values are stored state, so every binary may share them in Redis. Others are its own. */
    bool outlasts_deploys;
    /* The process forgets the least recently used values beyond this. 32 MiB unless given. */
    size_t max_bytes;
    struct Shelf *shelf; /* private */
} Cache;

typedef struct CacheItem {
    const char *key;
    /* A message for the loader, which the key must stand for. May be NULL. */
    const void *input;

    /* The answer, which is shared: do not edit it. It lasts as long as the current scope. */
    bool found;
    Bytes value;
    const void *message; /* if it was found and the cache has a type */
    bool is_stale;
} CacheItem;

/* Answers all the items with at most one trip to Redis and one load. A hit does not wait. */
const Problem *cache_get(Cache *cache, CacheItem *items, size_t count);

/* Answers the item only if this process has it. It never waits, so it needs no task. */
bool cache_peek(Cache *cache, CacheItem *item);

/* Every value has this tag. */
#define CACHE_EVERYTHING "*"

/*
 * Drops the values that have any of the tags: in this process before it waits, and then in Redis.
 * If Redis cannot be told, this process does not read from it again until it has been.
 */
void cache_drop(const char *const *tags, size_t count);

typedef struct CacheTags {
    const char **tags;
    size_t n_tags;
} CacheTags;

/* Adds the tags that an event makes old. The event has a key and a payload, but no `message`. */
typedef void CacheTagger(const Event *event, CacheTags *old);

/*
 * Drops tags on every replica as events come on `topics`, which ends with NULL and must last. A
 * consumer group repeats the drops in Redis, for the events that no replica was there to see.
 * Call it once, after cache_start.
 */
void cache_follow(const char *const *topics, CacheTagger *tagger);
