/* The stack's health, from its replicas' metrics. */
#pragma once

#include "tools/pazar/stack/process.h"

typedef enum Counter {
    COUNTER_STATEMENTS,
    COUNTER_CACHE_HITS,
    COUNTER_CACHE_REQUESTS,
    COUNTER_EVENTS,
    COUNTER_COUNT,
} Counter;

typedef enum Gauge {
    GAUGE_CONSUMER_LAG,
    GAUGE_OUTBOX_AGE,
    GAUGE_STORE_QUEUE,
    GAUGE_JOBS,
    GAUGE_DATABASE_DOWN,
    GAUGE_SILENT,
    GAUGE_COUNT,
} Gauge;

/* The highest reading, and the replica or consumer group that had it. */
typedef struct Peak {
    double value;
    char owner[64];
} Peak;

typedef struct Vitals {
    double seconds;
    double counts[COUNTER_COUNT];
    Peak peaks[GAUGE_COUNT];
} Vitals;

typedef struct Monitor Monitor;

Monitor *monitor_new(void);

/* Counts what has happened since the last call. It asks all replicas at once. */
Vitals monitor_read(Monitor *monitor);

void vitals_add(Vitals *sum, const Vitals *more);
double vitals_rate(const Vitals *vitals, Counter counter);

/* From 0 to 100, and 0 if no cache was asked. */
double vitals_hit_percent(const Vitals *vitals);
