/* Runs the jobs that are due. Private to common. */
#pragma once

#include "common/store/batch.h"
#include "proto/dead_letters.pb-c.h"

/* `kinds` ends with NULL, and must last. */
void jobs_start(const JobKind *const *kinds);

/* Writes the batch's job requests. */
Sql jobs_insert(const Batch *batch);

/* Wakes the runner after the batch's commit. */
void jobs_notice(const Batch *batch);

/* Schedules a parked job again, under its own ids. */
const Problem *jobs_replay(Change *change, const DeadLetter *letter);
