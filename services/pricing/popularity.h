/*
 * Which variants are quoted most. Each replica counts in memory and adds its counts to the day's
 * ranking in the cache's Redis. The ranking is only a hint, so it may lose counts.
 */
#pragma once

#include "common/base/problem.h"

void popularity_count(const char *variant_key);
const Problem *popularity_save(void);

typedef struct Ranking {
    const char **keys;
    size_t count;
} Ranking;

/* The `limit` most quoted of today and yesterday. */
const Problem *popularity_ranking(size_t limit, Ranking *ranking);
