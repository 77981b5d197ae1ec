/* Listings on their way from PostgreSQL to the index. */
#pragma once

#include "common/base/buffer.h"
#include "common/store/change.h"
#include "services/catalog/state.pb-c.h"

typedef struct IndexBatch {
    const char **handles;
    Listing **listings;
    size_t count;
    Buffer bulk;
} IndexBatch;

/* These read the next listings in order of handle, as many as make one good bulk request. */
const Problem *batch_of_unindexed(IndexBatch *batch);
const Problem *batch_after(const char *handle, IndexBatch *batch);

/* Its input is an IndexBatch that the index now has. What has changed again stays unindexed. */
Decision decide_indexed;
