/*
 * Bounds how many requests of one route run at once, for work that must either finish in time or
 * not begin. The bound follows what the route reports of its calls' deadlines: it grows while they
 * have room to spare, and shrinks before they are missed. Start with {.patience_ms = n}.
 */
#pragma once

#include "common/base/problem.h"
#include "common/runtime/task.h"

enum {
    GATE_NARROWEST = 32,
    GATE_USUAL_WIDTH = 256,
    GATE_LONGEST_LINE = 256,
    GATE_MOST_STRAIN = 2,
};

typedef struct Gate {
    /* How long a request may wait in line. */
    int64_t patience_ms;
    /* private */
    double widened_by;
    size_t inside;
    size_t waiting;
    Waiters line;
} Gate;

/* May wait. False if there is no place; otherwise call gate_leave afterwards. */
bool gate_enter(Gate *gate);
void gate_leave(Gate *gate);

/* From inside: the time that a call took, over the time that it should. The mean settles at 1. */
void gate_report(Gate *gate, double strain);

size_t gate_width(const Gate *gate);
