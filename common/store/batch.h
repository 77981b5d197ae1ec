/* What the decisions of one transaction read and write, in memory. Private to common. */
#pragma once

#include <glib.h>

#include "common/jobs/job.h"
#include "common/store/store.h"

typedef enum Grip {
    GRIP_NONE,
    GRIP_READ,
    GRIP_LOCK,
} Grip;

typedef struct Content {
    bool exists;
    bool is_edited;
    int64_t version;
    Bytes packed;
    const void *state; /* of edited content, for its columns */
} Content;

typedef struct Row {
    const Aggregate *aggregate;
    const char *key;
    Grip wanted;
    Grip loaded;
    Content stored;
    Content current;
    struct Touch *touch; /* while a decision has it */
} Row;

typedef struct Publication {
    const char *topic;
    const char *key;
    const char *id;
    const MessageType *type;
    Bytes payload;
    Trace trace;
} Publication;

typedef struct JobRequest {
    const JobKind *kind;
    const char *key;
    Bytes input;
    int64_t delay_ms;
    Trace trace;
} JobRequest;

/* Its items live in the scopes of the commands, whose callers wait until it is done. */
typedef struct Batch {
    Time now;
    GHashTable *rows;
    GPtrArray *publications;
    GPtrArray *job_requests;
    GPtrArray *statements;
    GPtrArray *undo_log;
    /* A decision met a row that is not loaded, so nothing decided in this round counts. */
    bool is_rehearsal;
} Batch;

/* It lasts as long as the current scope. */
Batch *batch_new(Time now);

/* Forgets what was decided, and keeps what was loaded. */
void batch_rewind(Batch *batch);

void batch_decide(Batch *batch, Command *command);

/* Finds or adds the row. */
Row *batch_row(Batch *batch, const Aggregate *aggregate, const char *key);

/* In the order in which every replica locks and writes them. */
GPtrArray *batch_sorted_rows(const Batch *batch);
