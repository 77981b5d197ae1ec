/*
 * Prometheus metrics. Declare one as a static, and it shows in /metrics from its first use:
 *
 *     static Metric refusals = {
 *         .name = "pazar_refusals_total", .help = "Refused checkouts.", .labels = {"code"}};
 *     metric_count(&refusals, LABELS(problem->code), 1);
 *
 * Label values must come from a small fixed set, never from users.
 */
#pragma once

#include "common/base/buffer.h"

enum {
    MAX_LABELS = 3
};

typedef struct Labels {
    const char *values[MAX_LABELS];
} Labels;

#define LABELS(...) ((Labels){{__VA_ARGS__}})
#define NO_LABELS LABELS(NULL)

typedef struct Metric {
    const char *name;
    const char *help;
    const char *labels[MAX_LABELS];
    struct Family *family; /* private */
} Metric;

/* A counter, a gauge and a histogram of seconds. Use one of them for any one metric. */
void metric_count(Metric *metric, Labels labels, double amount);
void metric_set(Metric *metric, Labels labels, double value);
void metric_observe(Metric *metric, Labels labels, double seconds);

void metrics_write(Buffer *output);
