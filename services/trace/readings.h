/* What the console charts, read from a replica's Prometheus text. */
#pragma once

#include "proto/trace_api.pb-c.h"

Counters *counters_in(const char *metrics);

/* Adds `sign` times `part` to `sum`. */
void counters_add(Counters *sum, const Counters *part, int sign);

/* NULL if the service has no database, or it is down. */
Queues *queues_in(const char *metrics);

bool database_is_down(const char *metrics);
