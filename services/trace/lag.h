/* How far each consumer group is behind. */
#pragma once

#include "common/events/offsets.h"
#include "proto/trace_api.pb-c.h"
#include "services/trace/fleet.h"

/* Of every group that a service is known to have. */
const Problem *lag_read_positions(Positions *positions);

/* Over the group's partitions of the topic, or of all its topics if that is NULL. */
ConsumerLag *lag_of(const Positions *positions, const char *group, const char *topic);

/* Adds the service's groups to the overview. Gives their sum, or NULL if none. */
ConsumerLag *lag_report(const Positions *positions, const Member *member, Overview *overview);

/* A chore that keeps the gauges fresh. */
const Problem *lag_watch(void);
