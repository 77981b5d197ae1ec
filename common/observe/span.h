/*
 * Timed steps of a sampled trace, kept for common/observe/otlp.h to export:
 *
 *     Span span = span_begin(SPAN_CLIENT, &trace);
 *     problem = send(trace.traceparent);
 *     if (span.is_sampled)
 *         span_end(&span, "POST stock", problem, ATTRIBUTES({"peer.service", "stock"}));
 *
 * Names and attributes leave the shop, so they must hold nothing that a buyer typed. None waits.
 */
#pragma once

#include "common/base/problem.h"
#include "common/base/trace.h"
#include "common/codec/codec.h"

/* The numbers are OTLP's. */
typedef enum SpanKind {
    SPAN_INTERNAL = 1,
    SPAN_SERVER = 2,
    SPAN_CLIENT = 3,
    SPAN_CONSUMER = 5,
} SpanKind;

typedef struct Span {
    bool is_sampled;
    struct Recording *recording; /* private */
} Span;

#define ATTRIBUTES(...) ((const Pair[]){__VA_ARGS__, {0}})

/*
 * If it is sampled, the span becomes the parent in `trace`, and so of all that is called,
 * published or scheduled with it. Otherwise `trace` stays as it was.
 */
Span span_begin(SpanKind kind, Trace *trace);

/* For a sampled span, in the scope that began it. Of a `failure`, only the code is kept. */
void span_end(const Span *span, const char *name, const Problem *failure, const Pair *attributes);

/*
 * Until this is called nothing is sampled. After it, this share (0 to 1) of the traces that begin
 * here is, and so is every trace that its sender sampled.
 */
void spans_enable(double sample_rate);

enum {
    MAX_WAITING_SPAN_BYTES = 4 << 20
};

typedef struct SpanBatch {
    /* OTLP's JSON objects, with commas between. */
    const char *json;
    size_t count;
    /* Those that found no room. */
    size_t dropped;
} SpanBatch;

/* The spans that have ended since the last call. */
SpanBatch spans_take(void);
