#include "services/trace/archive.h"
#include "services/trace/dossier.h"
#include "services/trace/handlers.h"
#include "services/trace/payload.h"

enum {
    MAX_ID_LENGTH = 1024
};

static TracedEvent *trace_event(const Dossier *dossier, const Entry *entry, bool reveal)
{
    const StoredEvent *event = entry->event;
    TracedEvent *traced = traced_event_new();
    traced->event_id = event->event_id;
    traced->correlation_id = event->correlation_id;
    if (!text_is_empty(event->causation_id))
        traced_event_set_causation_id(traced, event->causation_id);
    traced->event_type = event->event_type;
    traced->occurred_at = event->occurred_at;
    traced->topic = event->topic;
    traced->key = event->key;
    traced->partition = event->partition;
    traced->offset = event->offset;
    traced->depth = entry->depth;
    traced->unsent_in = text_or(entry->unsent_in, "");
    payload_decode(event, reveal, &traced->payload, &traced->payload_error);
    dossier_add_consumers(dossier, entry, traced);
    return traced;
}

static bool has_key_or_event(const Dossier *dossier, const char *key, const char *event_id)
{
    for (size_t i = 0; i < dossier->n_entries; i++) {
        const StoredEvent *event = dossier->entries[i].event;
        if ((*key && text_equal(event->key, key)) || text_equal(event->event_id, event_id))
            return true;
    }
    return *key && text_equal(dossier->order_id, key);
}

/* Services search by correlation id too, which may span other orders. */
static void add_unfinished(const Dossier *dossier, const Unfinished *unfinished,
                           TraceReport *report)
{
    for (size_t i = 0; i < unfinished->n_jobs; i++) {
        PendingJob *job = unfinished->jobs[i];
        if (has_key_or_event(dossier, job->key, job->causation_id))
            APPEND(report, jobs, job);
    }
    for (size_t i = 0; i < unfinished->n_dead_letters; i++) {
        const DeadLetter *letter = unfinished->dead_letters[i];
        DeadLetterView *view = letter_view(letter);
        bool is_job = letter->work_case == DEAD_LETTER__WORK_JOB && letter->job->lineage;
        if (has_key_or_event(dossier, view->key,
                             is_job ? letter->job->lineage->event_id : view->event_id))
            APPEND(report, dead_letters, view);
    }
}

static void add_warnings(const Dossier *dossier, TraceReport *report)
{
    if (!dossier->own_lag)
        APPEND(report, warnings,
               "Kafka does not answer. Events that it took last may be missing here.");
    else if (dossier->own_lag->events)
        APPEND(report, warnings,
               text_format("The trace service is %lld events and %.1f s behind, so the newest may "
                           "be missing.",
                           (long long)dossier->own_lag->events, dossier->own_lag->seconds));
    for (size_t i = 0; i < dossier->n_witnesses; i++) {
        if (!dossier->witnesses[i].unfinished)
            APPEND(report, warnings,
                   text_format("%s does not answer, so what it has unsent, due or parked is "
                               "missing.",
                               dossier->witnesses[i].service));
    }
    if (dossier->is_cut)
        APPEND(report, warnings, text_format("Only %d of the events are shown.", MAX_FOUND));
    if (dossier->order && !dossier->n_entries && !dossier->order->order->expires_at)
        APPEND(report, warnings, "No event of this order is here. They may be past the retention.");
}

TraceReport *dossier_report(Dossier *dossier, bool reveal)
{
    TraceReport *report = trace_report_new();
    report->order = dossier->order;
    report->lag = dossier->own_lag;
    dossier_arrange(dossier);
    for (size_t i = 0; i < dossier->n_entries; i++)
        APPEND(report, events, trace_event(dossier, &dossier->entries[i], reveal));
    for (size_t i = 0; i < dossier->n_witnesses; i++) {
        if (dossier->witnesses[i].unfinished)
            add_unfinished(dossier, dossier->witnesses[i].unfinished, report);
    }
    add_warnings(dossier, report);
    dossier_judge(dossier, report);
    return report;
}

static const Problem *nothing_found(const TraceReport *report)
{
    Buffer detail = {0};
    buffer_add_text(&detail, "No order or event has this id.");
    for (size_t i = 0; i < report->n_warnings; i++)
        buffer_add_format(&detail, " %s", report->warnings[i]);
    return problem_new(404, "not_found", "%s", buffer_text(&detail));
}

const Problem *show_trace(Request *request)
{
    const char *id = request_parameter(request, "id");
    if (bytes_of(id).length > MAX_ID_LENGTH)
        return problem_not_found("order or event");

    Dossier dossier = {0};
    const Problem *problem = dossier_gather(id, &dossier);
    if (problem)
        return problem;

    bool reveal = ((const RevealRequest *)request->input)->reveal;
    const TraceReport *report = dossier_report(&dossier, reveal);
    if (!report->n_events && !report->order)
        return nothing_found(report);
    return reply_bytes(request, "application/json",
                       reveal ? codec_to_json(report) : codec_to_masked_json(report));
}
