/*
 * The statements on the jobs table. Each that may wait for a lock takes its rows in order of id,
 * as the store does. Private to common.
 */
#pragma once

#include "common/jobs/job.h"
#include "common/sql/array.h"

/* "kind/key" */
const char *job_id(const JobKind *kind, const char *key);

/* The columns of a claimed job. */
enum {
    JOB_ID,
    JOB_KIND,
    JOB_INPUT,
    JOB_CORRELATION_ID,
    JOB_EVENT_ID,
    JOB_TRACEPARENT,
    JOB_FAILURES,
};

/* Leases due jobs. Each row of `rooms` is a kind and how many of it are wanted. */
Sql jobs_claim(const char *lease, SqlTable *rooms, SqlArray *running_ids);

Sql jobs_renew(const char *lease, SqlArray *ids);

/* Gives the ids of those that it deleted: not of those that were asked for again meanwhile. */
Sql jobs_finish(const char *lease, SqlArray *ids, SqlArray *outdated_letter_ids);

/* Ends the leases. Each row of `pauses` is an id, and the pause after a failure or else NULL. */
Sql jobs_release(const char *lease, SqlTable *pauses);
