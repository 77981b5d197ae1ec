/* Every event of every topic, for as long as the retention. */
#pragma once

#include "common/base/settings.h"
#include "proto/dead_letters.pb-c.h"

enum {
    /* The most that one search gives. */
    MAX_FOUND = 1000
};

extern const Setting archive_settings[];

typedef struct Found {
    StoredEvent **events;
    size_t n_events;
} Found;

void archive_start(void);
const Problem *archive_prune(void);

/* The offset after the last event that this replica stored from the partition, or 0. */
int64_t archive_reached(const char *topic, int32_t partition);

/* These add to `found`. The first takes an event id, key, correlation id or order number. */
const Problem *archive_find(const char *id, Found *found);
const Problem *archive_find_correlated(const char *const *ids, size_t count, Found *found);
