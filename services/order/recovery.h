/* Finishes what a checkout's request could not: undoing a failure, and giving up on the stuck. */
#pragma once

#include "common/base/settings.h"
#include "common/jobs/job.h"

extern const Setting recovery_settings[];

/* Each is keyed by order id. */
extern const JobKind release_stock_job;
extern const JobKind void_payment_job;
extern const JobKind expire_challenge_job;

/* Fails the checkouts that are still `pending` after their time, because their process died. */
const Problem *sweep_checkouts(void);

const Problem *prune_failed_checkouts(void);
