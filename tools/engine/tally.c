#include "tools/engine/tally.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

#include "common/base/buffer.h"

enum {
    EXAMPLE_LENGTH = 500
};

static size_t bucket_of(uint64_t microseconds)
{
    size_t octave = 0;
    while (microseconds >> octave >= 2 * (uint64_t)BUCKETS_PER_OCTAVE)
        octave++;
    return octave * BUCKETS_PER_OCTAVE + (microseconds >> octave);
}

static double top_of(size_t bucket)
{
    size_t octave = MAX(bucket / BUCKETS_PER_OCTAVE, 1) - 1;
    return (double)((bucket - octave * BUCKETS_PER_OCTAVE + 1) << octave) / 1e6;
}

void tally_latency(Tally *tally, double seconds)
{
    tally->requests++;
    tally->latencies[bucket_of((uint64_t)(MAX(seconds, 0) * 1e6))]++;
    tally->longest = MAX(tally->longest, seconds);
}

void tally_response(Tally *tally, const Response *response, bool succeeded)
{
    tally->statuses[response->status]++;
    if (succeeded)
        tally->succeeded++;
    else if (!tally->examples[response->status])
        tally->examples[response->status] =
            text_from((Bytes){response->body.data, MIN(response->body.length, EXAMPLE_LENGTH)});
}

double tally_percentile(const Tally *tally, double share)
{
    int64_t left = (int64_t)ceil(share * (double)tally->requests);
    size_t bucket = 0;
    while ((left -= tally->latencies[bucket]) > 0)
        bucket++;
    return MIN(top_of(bucket), tally->longest);
}

static void add_statuses(Buffer *json, const Tally *tally)
{
    Buffer counts = {0};
    Buffer examples = {0};
    for (int status = 0; status < MAX_STATUS; status++) {
        if (tally->statuses[status] > 0)
            buffer_add_format(&counts, "%s\"%d\": %" PRId64, counts.length ? ", " : "", status,
                              tally->statuses[status]);
        if (tally->examples[status]) {
            buffer_add_format(&examples, "%s\"%d\": ", examples.length ? ", " : "", status);
            buffer_add_json_string(&examples, tally->examples[status]);
        }
    }
    buffer_add_format(json, "  \"statuses\": {%s},\n", buffer_text(&counts));
    buffer_add_format(json, "  \"examples\": {%s}\n", buffer_text(&examples));
}

static void add_count(Buffer *json, const char *name, int64_t count)
{
    buffer_add_format(json, "  \"%s\": %" PRId64 ",\n", name, count);
}

static void add_measure(Buffer *json, const char *name, double measure)
{
    buffer_add_format(json, "  \"%s\": %.3f,\n", name, measure);
}

void tally_print(const Tally *tally, FILE *output)
{
    Buffer json = {0};
    add_count(&json, "requests", tally->requests);
    add_count(&json, "succeeded", tally->succeeded);
    add_count(&json, "rounds", tally->rounds);
    add_count(&json, "errors", tally->errors);
    add_count(&json, "timeouts", tally->timeouts);
    add_count(&json, "unsent", tally->unsent);
    add_measure(&json, "seconds", tally->seconds);
    add_measure(&json, "rate", (double)tally->succeeded / tally->seconds);
    add_measure(&json, "p50_ms", 1000 * tally_percentile(tally, 0.50));
    add_measure(&json, "p95_ms", 1000 * tally_percentile(tally, 0.95));
    add_measure(&json, "p99_ms", 1000 * tally_percentile(tally, 0.99));
    add_measure(&json, "max_ms", 1000 * tally->longest);
    add_measure(&json, "cpu_seconds", tally->cpu_seconds);
    add_statuses(&json, tally);
    fprintf(output, "{\n%s}\n", buffer_text(&json));
}
