/* A stage is one stretch of traffic at one rate. */
#pragma once

#include "tools/engine/engine.h"
#include "tools/engine/tally.h"
#include "tools/pazar/rehearse/repertoire.h"
#include "tools/pazar/rehearse/vitals.h"

enum {
    ANSWER_TIMEOUT_SECONDS = 10
};

/* About one second of a stage. */
typedef struct Moment {
    double at;
    double rate;
    double failure_rate;
    double p50_ms;
    double p95_ms;
    double p99_ms;
    Vitals vitals;
} Moment;

typedef struct ErrandTally {
    Tally tally;
    char first_failure[200];
} ErrandTally;

/* What gave way: "errors", "latency", "consumer_lag", "outbox_age", "database" and so on. */
typedef struct Breakage {
    const char *kind;
    const char *detail;
} Breakage;

typedef struct Stage {
    const char *name;
    double rate;
    double seconds;
    /* Without them, a quote takes each checkout's turn. */
    bool has_orders;

    Tally all;
    /* Of everything but checkouts. */
    Tally reads;
    ErrandTally errands[ERRAND_COUNT];
    /* How long after they were due the requests left. */
    Tally lateness;
    bool ran_out_of_connections;
    Vitals vitals;
    Moment *moments;
    size_t n_moments;
    Breakage *breakages;
    size_t n_breakages;
} Stage;

/* What all stages share. */
typedef struct Theatre {
    Script script;
    Repertoire repertoire;
    Engine *engine;
    int connections;
    Monitor *monitor;
    double opened_at;
    /* Setting it ends the current stage early. */
    bool is_interrupted;
} Theatre;

/* Sends the traffic from another thread, while this one watches the stack and shows progress. */
void stage_play(Stage *stage, Theatre *theatre);

int64_t failures_of(const Tally *tally);
double milliseconds_at(const Tally *tally, double share);
