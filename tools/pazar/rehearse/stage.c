#include "tools/pazar/rehearse/stage.h"

#include <inttypes.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/base/secret.h"
#include "common/runtime/task.h"
#include "tools/pazar/print.h"

enum {
    /* Away from a terminal, progress is shown for one moment in this many. */
    QUIET_PROGRESS = 5
};

/* The sending thread has no scope. Until it ends, it shares only `recent` with the watcher. */
typedef struct Performance {
    Traffic traffic;
    Stage *stage;
    Theatre *theatre;
    const char *id;
    Errand *errand_of_client;
    int under_way;

    GMutex lock;
    Tally recent;
} Performance;

int64_t failures_of(const Tally *tally)
{
    return tally->requests - tally->succeeded;
}

double milliseconds_at(const Tally *tally, double share)
{
    return 1000 * tally_percentile(tally, share);
}

static double due_by_script(Traffic *traffic, int64_t number)
{
    const Performance *performance = (Performance *)traffic;
    return script_due(&performance->theatre->script, performance->stage->rate, number);
}

static void write_checkout(const char *id, int64_t number, const char *rest, GString *request)
{
    char opening[128];
    size_t length = g_snprintf(opening, sizeof opening,
                               "{\"email\":\"rehearsal-%" PRId64 "@example.com\",", number);
    g_string_printf(request,
                    "POST /v1/orders HTTP/1.1\r\nHost: rehearsal\r\n"
                    "Idempotency-Key: %s-%" PRId64 "\r\n"
                    "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s%s",
                    id, number, length + strlen(rest), opening, rest);
}

static bool write_cue(Traffic *traffic, size_t client, int64_t number, GString *request)
{
    Performance *performance = (Performance *)traffic;
    const Theatre *theatre = performance->theatre;
    const Cue *cue = &theatre->script.cues[number % theatre->script.n_cues];

    Errand errand = cue->errand;
    const char *text =
        cue->request ? cue->request : repertoire_pick(&theatre->repertoire, errand, number);
    if (!text || (errand == ERRAND_CHECKOUT && !performance->stage->has_orders)) {
        errand = ERRAND_QUOTE;
        text = repertoire_pick(&theatre->repertoire, errand, number);
    }

    if (errand == ERRAND_CHECKOUT)
        write_checkout(performance->id, number, text, request);
    else
        g_string_assign(request, text);
    performance->errand_of_client[client] = errand;
    performance->stage->ran_out_of_connections |= ++performance->under_way == theatre->connections;
    return true;
}

static void count(Tally *tally, const Outcome *outcome, bool succeeded)
{
    tally_latency(tally, outcome->latency);
    tally->succeeded += succeeded;
}

static void keep_first_failure(ErrandTally *errand, const Outcome *outcome)
{
    const Response *response = outcome->response;
    char *text = errand->first_failure;
    size_t size = sizeof errand->first_failure;
    if (*text)
        return;
    if (response)
        g_snprintf(text, size, "%d %.*s", response->status, (int)MIN(response->body.length, size),
                   (const char *)response->body.data);
    else
        g_strlcpy(text, outcome->timed_out ? "no answer in time" : "the connection failed", size);
}

static Sequel note_outcome(Traffic *traffic, size_t client, const Outcome *outcome)
{
    Performance *performance = (Performance *)traffic;
    Stage *stage = performance->stage;
    Errand errand = performance->errand_of_client[client];
    bool succeeded = outcome->response && outcome->response->status / 100 == 2;
    performance->under_way--;

    count(&stage->all, outcome, succeeded);
    count(&stage->errands[errand].tally, outcome, succeeded);
    if (errand != ERRAND_CHECKOUT)
        count(&stage->reads, outcome, succeeded);
    if (!succeeded)
        keep_first_failure(&stage->errands[errand], outcome);
    tally_latency(&stage->lateness, outcome->lateness);

    g_mutex_lock(&performance->lock);
    count(&performance->recent, outcome, succeeded);
    g_mutex_unlock(&performance->lock);
    return SEQUEL_QUEUE;
}

static double thread_cpu_seconds(void)
{
    struct timespec used;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

static void send_traffic(void *argument)
{
    Performance *performance = argument;
    Tally *all = &performance->stage->all;
    double start = stopwatch();
    double cpu_before = thread_cpu_seconds();
    int64_t started = engine_run(performance->theatre->engine, &performance->traffic);
    all->unsent = performance->traffic.is_stopped ? 0 : performance->traffic.quota - started;
    all->seconds = stopwatch() - start;
    all->cpu_seconds = thread_cpu_seconds() - cpu_before;
}

static void send_from_thread(void *performance)
{
    task_offload(send_traffic, performance);
}

static Moment take_moment(Performance *performance)
{
    Theatre *theatre = performance->theatre;
    Moment moment = {.at = stopwatch() - theatre->opened_at};
    Tally *recent = &performance->recent;

    g_mutex_lock(&performance->lock);
    double requests = (double)recent->requests;
    double failures = (double)failures_of(recent);
    moment.p50_ms = milliseconds_at(recent, 0.50);
    moment.p95_ms = milliseconds_at(recent, 0.95);
    moment.p99_ms = milliseconds_at(recent, 0.99);
    memset(recent, 0, sizeof *recent);
    g_mutex_unlock(&performance->lock);

    moment.vitals = monitor_read(theatre->monitor);
    moment.rate = requests / moment.vitals.seconds;
    moment.failure_rate = failures / moment.vitals.seconds;
    return moment;
}

static void show_progress(const Stage *stage, const Moment *moment)
{
    if (!isatty(STDERR_FILENO) && stage->n_moments % QUIET_PROGRESS != 0)
        return;
    print_progress("  %4.0f s %7.0f/s  p95 %.1f ms  failed %.0f/s  hits %.1f%%  SQL %.0f/s  "
                   "lag %.1f s",
                   stage->vitals.seconds, moment->rate, moment->p95_ms, moment->failure_rate,
                   vitals_hit_percent(&moment->vitals),
                   vitals_rate(&moment->vitals, COUNTER_STATEMENTS),
                   moment->vitals.peaks[GAUGE_CONSUMER_LAG].value);
}

static int64_t requests_due_within(const Script *script, double rate, double seconds)
{
    size_t passes = (size_t)(rate * seconds) / script->n_cues;
    int64_t number = (int64_t)(passes * script->n_cues);
    while (script_due(script, rate, number) < seconds - 1e-9)
        number++;
    return number;
}

/* The whole schedule is owed, and gets one more timeout to be sent. */
void stage_play(Stage *stage, Theatre *theatre)
{
    print_progress("%s: %.0f requests a second for %.0f s", stage->name, stage->rate,
                   stage->seconds);
    Performance *performance = NEW(Performance);
    performance->traffic.quota = requests_due_within(&theatre->script, stage->rate, stage->seconds);
    performance->traffic.seconds = stage->seconds + ANSWER_TIMEOUT_SECONDS;
    performance->traffic.due = due_by_script;
    performance->traffic.write = write_cue;
    performance->traffic.note = note_outcome;
    performance->stage = stage;
    performance->theatre = theatre;
    performance->id = id_new();
    performance->errand_of_client = NEW_ARRAY(Errand, theatre->connections);
    g_mutex_init(&performance->lock);

    monitor_read(theatre->monitor);
    TaskGroup sender = {0};
    group_start(&sender, send_from_thread, performance);
    Deadline end = deadline_in((int64_t)(stage->seconds * SECONDS));
    for (bool is_over = false; !is_over;) {
        /* The last moment is drawn out, as a sliver of a second would give wild rates. */
        bool is_last = deadline_left(end) < 3 * SECONDS / 2;
        is_over = group_wait(&sender, deadline_in(is_last ? 2 * SECONDS : SECONDS));
        performance->traffic.is_stopped = theatre->is_interrupted;

        Moment moment = take_moment(performance);
        APPEND(stage, moments, moment);
        vitals_add(&stage->vitals, &moment.vitals);
        show_progress(stage, &moment);
    }
    g_mutex_clear(&performance->lock);
}
