#include "tools/pazar/rehearse/vitals.h"

#include <string.h>

#include "common/http/client.h"
#include "common/runtime/task.h"

typedef struct Patient {
    const Process *replica;
    bool was_read;
    double totals[COUNTER_COUNT];
    Vitals *sum;
} Patient;

struct Monitor {
    Patient *patients;
    size_t n_patients;
    double read_at;
};

static bool is_of(const char *line, const char *metric)
{
    return g_str_has_prefix(line, metric) && strchr("{ ", line[strlen(metric)]);
}

static void raise_peak(Peak *peak, double value, const char *owner)
{
    if (value > peak->value) {
        peak->value = value;
        g_strlcpy(peak->owner, owner, sizeof peak->owner);
    }
}

static const char *group_in(const char *line)
{
    static const char label[] = "group=\"";
    const char *start = strstr(line, label);
    start = start ? start + strlen(label) : "";
    return text_from((Bytes){start, strcspn(start, "\"")});
}

static void read_line(const char *line, const char *replica, Vitals *own)
{
    const char *space = strrchr(line, ' ');
    if (!space || is_of(line, "pazar_http_request_seconds_bucket"))
        return;

    double value = g_ascii_strtod(space, NULL);
    if (is_of(line, "pazar_sql_statements_total")) {
        own->counts[COUNTER_STATEMENTS] += value;
    } else if (is_of(line, "pazar_cache_requests_total")) {
        own->counts[COUNTER_CACHE_REQUESTS] += value;
        own->counts[COUNTER_CACHE_HITS] += strstr(line, "hit\"") ? value : 0;
    } else if (is_of(line, "pazar_events_published_total") ||
               is_of(line, "pazar_events_consumed_total")) {
        own->counts[COUNTER_EVENTS] += value;
    } else if (is_of(line, "pazar_consumer_lag_seconds")) {
        raise_peak(&own->peaks[GAUGE_CONSUMER_LAG], value, group_in(line));
    } else if (is_of(line, "pazar_outbox_age_seconds")) {
        raise_peak(&own->peaks[GAUGE_OUTBOX_AGE], value, replica);
    } else if (is_of(line, "pazar_store_queue_depth")) {
        raise_peak(&own->peaks[GAUGE_STORE_QUEUE], value, replica);
    } else if (is_of(line, "pazar_jobs")) {
        raise_peak(&own->peaks[GAUGE_JOBS], value, replica);
    } else if (is_of(line, "pazar_database_up")) {
        raise_peak(&own->peaks[GAUGE_DATABASE_DOWN], 1 - value, replica);
    }
}

/* A total that fell belongs to a replica that has restarted, and so counts from 0. */
static void keep_only_growth(Patient *patient, Vitals *own)
{
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        double total = own->counts[counter];
        double before = total < patient->totals[counter] ? 0 : patient->totals[counter];
        own->counts[counter] = patient->was_read ? total - before : 0;
        patient->totals[counter] = total;
    }
    patient->was_read = true;
}

static void examine(void *argument)
{
    Patient *patient = argument;
    const char *name = patient->replica->instance;
    HttpCall call = {.method = "GET",
                     .url = text_format("%s/metrics", process_url(patient->replica)),
                     .timeout_ms = 10 * SECONDS,
                     .direct = true};
    HttpReply reply;
    Vitals own = {0};
    if (http_send(&call, &reply) || reply.status != 200) {
        raise_peak(&own.peaks[GAUGE_SILENT], 1, name);
    } else {
        for (char *rest = text_from(reply.body); rest;)
            read_line(strsep(&rest, "\n"), name, &own);
        keep_only_growth(patient, &own);
    }
    vitals_add(patient->sum, &own);
}

Monitor *monitor_new(void)
{
    Monitor *monitor = NEW(Monitor);
    for (const Process **process = processes_all(); *process; process++)
        if ((*process)->service)
            APPEND(monitor, patients, ((Patient){.replica = *process}));
    monitor_read(monitor);
    return monitor;
}

Vitals monitor_read(Monitor *monitor)
{
    double now = stopwatch();
    Vitals sum = {.seconds = now - monitor->read_at};
    monitor->read_at = now;

    TaskGroup group = {0};
    for (size_t i = 0; i < monitor->n_patients; i++) {
        monitor->patients[i].sum = &sum;
        group_start(&group, examine, &monitor->patients[i]);
    }
    group_wait(&group, NO_DEADLINE);
    return sum;
}

void vitals_add(Vitals *sum, const Vitals *more)
{
    sum->seconds += more->seconds;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        sum->counts[counter] += more->counts[counter];
    for (Gauge gauge = 0; gauge < GAUGE_COUNT; gauge++)
        raise_peak(&sum->peaks[gauge], more->peaks[gauge].value, more->peaks[gauge].owner);
}

double vitals_rate(const Vitals *vitals, Counter counter)
{
    return vitals->seconds > 0 ? vitals->counts[counter] / vitals->seconds : 0;
}

double vitals_hit_percent(const Vitals *vitals)
{
    double requests = vitals->counts[COUNTER_CACHE_REQUESTS];
    return requests > 0 ? 100 * vitals->counts[COUNTER_CACHE_HITS] / requests : 0;
}
