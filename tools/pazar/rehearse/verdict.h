/* Judges what the stages measured. Pure. */
#pragma once

#include "tools/pazar/rehearse/stage.h"

typedef struct Limits {
    double p95_ms;
    /* Of any one route's requests. */
    double error_percent;
    /* Of consumers and outboxes. */
    double lag_seconds;
} Limits;

typedef struct Signal {
    const char *name;
    const char *title;
    const char *unit;
    double value;
    double limit;
    bool is_floor;
    bool is_met;
} Signal;

typedef struct Verdict {
    bool is_go;
    Signal *signals;
    size_t n_signals;
} Verdict;

/* Fills in its breakages. */
void stage_judge(Stage *stage, const Limits *limits);

/* `normal` and `crowd` had no orders, so none of their statements was caused by one. */
Verdict verdict_on(const Stage *normal, const Stage *crowd, const Stage *wall,
                   const Limits *limits);
