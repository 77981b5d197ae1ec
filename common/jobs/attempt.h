/* One run of one job. Private to common. */
#pragma once

#include "common/jobs/job.h"
#include "common/sql/sql.h"

typedef enum Outcome {
    OUTCOME_PENDING,
    OUTCOME_DONE,
    OUTCOME_PARKED,
    OUTCOME_RETRY,
} Outcome;

/* Runs a row of jobs_claim in the current task. It copies the row before it waits. */
Outcome job_attempt(const JobKind *kind, const Rows *claimed, size_t row, int64_t *pause_ms);
