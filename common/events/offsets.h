/* Where consumer groups stand, as Kafka has it, and so also while their consumers are stopped. */
#pragma once

#include "common/base/clock.h"
#include "common/base/problem.h"

/* A topic that a group reads. */
typedef struct Reading {
    const char *group;
    const char *topic;
    /* As in its Feed. It says where a group stands that has committed nothing. */
    bool starts_now;
} Reading;

/* One group in one partition. */
typedef struct Position {
    const Reading *reading;
    int32_t partition;
    /* The offset that it reads next, and the one after the partition's last event. */
    int64_t next;
    int64_t end;
} Position;

typedef struct Positions {
    Position *items;
    size_t count;
} Positions;

/* Gives a 503 within a few seconds if Kafka is away. The readings must last as long. */
const Problem *positions_read(const Reading *readings, size_t count, Positions *positions);

/* When the event at `next` was written. 0 if there is none, or if it cannot be fetched. */
Time position_waiting_since(const Position *position);
