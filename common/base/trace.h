/* The ids that tie logs, calls, jobs and events to the request that began them. */
#pragma once

enum {
    TRACE_ID_SIZE = 65,
    TRACEPARENT_SIZE = 56,
};

typedef struct Trace {
    char correlation_id[TRACE_ID_SIZE];
    /* The event being handled, which becomes the cause of those published. Empty at a root. */
    char event_id[TRACE_ID_SIZE];
    /* That event's own cause. */
    char causation_id[TRACE_ID_SIZE];
    char traceparent[TRACEPARENT_SIZE];
    /* Nobody sent one, so the first span has no parent. */
    bool has_new_traceparent;
    /* Work with no chain of its own (a webhook, a sweep) joins that of what it changes. */
    bool joins_lineage;
} Trace;

/*
 * Any argument may be NULL. A correlation id or traceparent that is missing or malformed is
 * replaced by a new one, so what callers send is safe in headers and logs.
 */
Trace trace_from(const char *correlation_id, const char *event_id, const char *causation_id,
                 const char *traceparent);

/* 1 to 64 letters, digits, dots, dashes, colons and underscores. */
bool trace_id_is_valid(const char *id);
