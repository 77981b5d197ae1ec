/* The layer of a cache that is in Redis. Private to common/cache. */
#pragma once

#include "common/cache/cache.h"

/* What cache_start was given, or NULL. */
const char *remote_service(void);

/*
 * Fills in the loads that Redis has. Those are the ones with tags afterwards, as every value has
 * at least CACHE_EVERYTHING. Returns Redis's clock, or 0 if Redis was not asked or did not answer.
 */
int64_t remote_read(const Cache *cache, CacheLoad *loads, size_t count);

/* Stores the loads, except those with a tag that was dropped since remote_read gave `read_at`. */
void remote_write(const Cache *cache, const CacheLoad *loads, size_t count, int64_t read_at);

/* After a problem the drops are still owed, and are made before the next read. */
const Problem *remote_drop(const char *const *tags, size_t count);
