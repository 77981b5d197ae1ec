/* For a job whose dead letter can be overtaken by events. */
#pragma once

#include "common/jobs/job.h"
#include "common/store/change.h"

/*
 * Drops the dead letter of the job (kind, key), if it has one. Call it from a later run of that
 * job, which cannot begin before the letter is written.
 */
void job_unpark(Change *change, const JobKind *kind, const char *key);
