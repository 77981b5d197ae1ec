/*
 * One job keeps the index equal to PostgreSQL. Each run compares what OpenSearch has with what
 * it should have, takes one step, and asks for another run if there may be more to do.
 */
#pragma once

#include "common/jobs/job.h"
#include "common/store/change.h"

#define THE_INDEX "products"

extern const Aggregate search_indices;
extern const JobKind index_job;

void indexer_wake(Change *change);

/*
 * A chore. It wakes the job if the live index is gone or is another, and deletes retired indices.
 * Otherwise it leaves PostgreSQL alone.
 */
const Problem *indexer_watch(void);
