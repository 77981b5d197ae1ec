/* Counts answers and their latencies in constant memory. Start with {0}. */
#pragma once

#include <stdio.h>

#include "tools/engine/response.h"

enum {
    MAX_STATUS = 600,
    /* For each doubling of the latency, so a percentile is within 1%. */
    BUCKETS_PER_OCTAVE = 128,
    BUCKET_COUNT = 64 * BUCKETS_PER_OCTAVE,
};

typedef struct Tally {
    int64_t requests;
    int64_t succeeded;
    /* The times that a connection got through every step of the scenario. */
    int64_t rounds;
    /* Those that ended without an answer. */
    int64_t errors;
    int64_t timeouts;
    /* Of an open loop: due, but still without a free connection when time ran out. */
    int64_t unsent;
    int64_t statuses[MAX_STATUS];
    /* The start of the first body that was no success, for each status. */
    const char *examples[MAX_STATUS];
    int64_t latencies[BUCKET_COUNT];
    double longest;
    double seconds;
    double cpu_seconds;
} Tally;

void tally_latency(Tally *tally, double seconds);
void tally_response(Tally *tally, const Response *response, bool succeeded);

/* The latency in seconds that this share of the requests, from 0 to 1, did not pass. */
double tally_percentile(const Tally *tally, double share);

void tally_print(const Tally *tally, FILE *output);
