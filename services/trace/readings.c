#include "services/trace/readings.h"

#include <glib.h>
#include <math.h>
#include <string.h>

typedef struct Sample {
    const char *labels; /* as written, such as {result="hit"} */
    int64_t value;
} Sample;

/* Finds the metric's next line from `*rest`, which it moves on. */
static bool next_sample(const char **rest, const char *name, Sample *sample)
{
    size_t length = strlen(name);
    for (const char *line = *rest; *line; line = *rest) {
        const char *end = strchrnul(line, '\n');
        *rest = *end ? end + 1 : end;
        if (strncmp(line, name, length) != 0 || (line[length] != '{' && line[length] != ' '))
            continue;

        const char *space = memrchr(line, ' ', end - line);
        if (!space)
            continue;
        sample->labels = text_from((Bytes){line + length, space - line - length});
        sample->value = (int64_t)g_ascii_strtod(space + 1, NULL);
        return true;
    }
    return false;
}

/* Over the series whose labels hold `label`. */
static int64_t sum_of(const char *metrics, const char *name, const char *label)
{
    int64_t sum = 0;
    for (Sample sample; next_sample(&metrics, name, &sample);)
        sum += strstr(sample.labels, label) ? sample.value : 0;
    return sum;
}

static LatencyBucket *bucket_for(Counters *counters, double up_to_seconds)
{
    for (size_t i = 0; i < counters->n_latency; i++) {
        if (counters->latency[i]->up_to_seconds == up_to_seconds)
            return counters->latency[i];
    }
    LatencyBucket *bucket = latency_bucket_new();
    bucket->up_to_seconds = up_to_seconds;
    APPEND(counters, latency, bucket);
    return bucket;
}

/* Each of Prometheus's buckets includes those before it, up to the unbounded one. */
static void read_latency(const char *metrics, Counters *counters)
{
    static const char bound_label[] = "le=\"";

    int64_t below = 0;
    for (Sample sample; next_sample(&metrics, "pazar_http_request_seconds_bucket", &sample);) {
        const char *bound_text = g_strrstr(sample.labels, bound_label);
        if (!bound_text || !strstr(sample.labels, "route=\"/v1/"))
            continue;
        double bound = g_ascii_strtod(bound_text + strlen(bound_label), NULL);
        bucket_for(counters, isinf(bound) ? 0 : bound)->requests += sample.value - below;
        below = isinf(bound) ? 0 : sample.value;
    }
}

Counters *counters_in(const char *metrics)
{
    static const char lookups[] = "pazar_cache_requests_total";

    Counters *counters = counters_new();
    counters->sql_statements = sum_of(metrics, "pazar_sql_statements_total", "");
    counters->cache_misses = sum_of(metrics, lookups, "result=\"miss\"");
    counters->cache_hits = sum_of(metrics, lookups, "") - counters->cache_misses;
    read_latency(metrics, counters);
    return counters;
}

void counters_add(Counters *sum, const Counters *part, int sign)
{
    sum->sql_statements += sign * part->sql_statements;
    sum->cache_hits += sign * part->cache_hits;
    sum->cache_misses += sign * part->cache_misses;
    for (size_t i = 0; i < part->n_latency; i++)
        bucket_for(sum, part->latency[i]->up_to_seconds)->requests +=
            sign * part->latency[i]->requests;
}

Queues *queues_in(const char *metrics)
{
    if (!sum_of(metrics, "pazar_database_up", ""))
        return NULL;

    Queues *queues = queues_new();
    queues->outbox_events = sum_of(metrics, "pazar_outbox_events", "");
    queues->outbox_age_seconds = sum_of(metrics, "pazar_outbox_age_seconds", "");
    queues->jobs = sum_of(metrics, "pazar_jobs", "");
    queues->failing_jobs = sum_of(metrics, "pazar_jobs_failing", "");
    queues->dead_letters = sum_of(metrics, "pazar_dead_letters", "");
    return queues;
}

bool database_is_down(const char *metrics)
{
    Sample sample;
    return next_sample(&metrics, "pazar_database_up", &sample) && !sample.value;
}
