#include "common/observe/metrics.h"

#include <glib.h>
#include <string.h>

#include "common/base/scope.h"

static const double bucket_bounds[] = {0.0005, 0.001, 0.0025, 0.005, 0.01, 0.02, 0.04,
                                       0.08,   0.15,  0.3,    1,     3,    10};

typedef struct Series {
    struct Series *next;
    char *labels[MAX_LABELS];
    double value; /* a histogram's sum */
    int64_t buckets[COUNT_OF(bucket_bounds) + 1];
} Series;

typedef struct Family {
    struct Family *next;
    const Metric *metric;
    const char *type;
    Series *series;
} Family;

static Family *families;

static bool has_labels(const Series *series, const Labels *labels)
{
    for (size_t i = 0; i < MAX_LABELS && series->labels[i]; i++) {
        if (!text_equal(series->labels[i], labels->values[i]))
            return false;
    }
    return true;
}

static Series *find_series(Metric *metric, const char *type, const Labels *labels)
{
    if (!metric->family) {
        metric->family = g_memdup2(&(Family){families, metric, type, NULL}, sizeof(Family));
        families = metric->family;
    }
    Series **place = &metric->family->series;
    while (*place && !has_labels(*place, labels))
        place = &(*place)->next;
    if (!*place) {
        *place = g_new0(Series, 1);
        for (size_t i = 0; i < MAX_LABELS && metric->labels[i]; i++)
            (*place)->labels[i] = g_strdup(text_or(labels->values[i], ""));
    }
    return *place;
}

void metric_count(Metric *metric, Labels labels, double amount)
{
    find_series(metric, "counter", &labels)->value += amount;
}

void metric_set(Metric *metric, Labels labels, double value)
{
    find_series(metric, "gauge", &labels)->value = value;
}

void metric_observe(Metric *metric, Labels labels, double seconds)
{
    Series *series = find_series(metric, "histogram", &labels);
    size_t bucket = 0;
    while (bucket < COUNT_OF(bucket_bounds) && seconds > bucket_bounds[bucket])
        bucket++;
    series->buckets[bucket]++;
    series->value += seconds;
}

static void write_label(Buffer *output, char *separator, const char *name, const char *value)
{
    buffer_add_format(output, "%c%s=", *separator, name);
    buffer_add_json_string(output, value);
    *separator = ',';
}

static void write_sample(Buffer *output, const Metric *metric, const Series *series,
                         const char *suffix, const char *bound, double value)
{
    buffer_add_format(output, "%s%s", metric->name, suffix);
    char separator = '{';
    for (size_t i = 0; i < MAX_LABELS && metric->labels[i]; i++)
        write_label(output, &separator, metric->labels[i], series->labels[i]);
    if (bound)
        write_label(output, &separator, "le", bound);
    buffer_add_format(output, "%s %.15g\n", separator == ',' ? "}" : "", value);
}

static void write_histogram(Buffer *output, const Metric *metric, const Series *series)
{
    double count = 0;
    for (size_t i = 0; i < COUNT_OF(series->buckets); i++) {
        count += (double)series->buckets[i];
        bool is_last = i == COUNT_OF(bucket_bounds);
        const char *bound = is_last ? "+Inf" : text_format("%g", bucket_bounds[i]);
        write_sample(output, metric, series, "_bucket", bound, count);
    }
    write_sample(output, metric, series, "_sum", NULL, series->value);
    write_sample(output, metric, series, "_count", NULL, count);
}

void metrics_write(Buffer *output)
{
    for (const Family *family = families; family; family = family->next) {
        const Metric *metric = family->metric;
        buffer_add_format(output, "# HELP %s %s\n# TYPE %s %s\n", metric->name, metric->help,
                          metric->name, family->type);
        for (const Series *series = family->series; series; series = series->next) {
            if (text_equal(family->type, "histogram"))
                write_histogram(output, metric, series);
            else
                write_sample(output, metric, series, "", NULL, series->value);
        }
    }
}
