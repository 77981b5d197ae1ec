/*
 * Rebuilds a read model from the log. One commit empties its tables and schedules a job, which
 * gives every event up to the log's end to the service's handlers, and outlives a crash. The
 * consumers of all replicas carry on meanwhile. So the handlers must reach the same state
 * whatever the order and repeats of the events, and must publish and schedule nothing.
 *
 * The service lists the job and the two routes, and has an aggregate's table named `rebuilds`.
 */
#pragma once

#include "common/events/event.h"
#include "common/http/server.h"
#include "common/jobs/job.h"
#include "proto/rebuild.pb-c.h"

typedef struct ReadModel {
    /* Each names its type, and those of one topic stand together. */
    const Subscription *subscriptions;
    /* The statement that empties it. */
    const char *erase;
    /* A query for when it first heard an event, which shows up a log that was begun anew. */
    const char *first_heard;
} ReadModel;

/* `model` must last. */
void rebuild_enable(const ReadModel *model);

extern const JobKind rebuild_job;

/* POST /internal/rebuild joins one that is running. 409 `log_incomplete` changes nothing. */
Handler start_rebuild;

/* GET /internal/rebuild */
Handler show_rebuild;

/* 503 `rebuilding` while the model is incomplete. */
const Problem *rebuild_check_idle(void);
