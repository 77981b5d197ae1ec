#include "common/jobs/attempt.h"

#include <string.h>

#include "common/events/dead_letters.h"
#include "common/jobs/table.h"
#include "common/observe/log.h"
#include "common/observe/metrics.h"
#include "common/observe/span.h"
#include "common/runtime/worker.h"
#include "common/store/store.h"

static Metric runs = {
    .name = "pazar_job_runs_total", .help = "Runs of jobs.", .labels = {"kind", "outcome"}};

typedef struct Failure {
    const JobKind *kind;
    const char *key;
    Bytes input;
    const Problem *problem;
} Failure;

static const Problem *park(Change *change, void *input)
{
    const Failure *failure = input;
    const Trace *trace = &scope_current()->trace;
    StoredJob *job = stored_job_new();
    job->kind = failure->kind->name;
    job->input = (ProtobufCBinaryData){failure->input.length, (uint8_t *)failure->input.data};
    job->lineage = lineage_new();
    job->lineage->correlation_id = trace->correlation_id;
    job->lineage->event_id = trace->event_id;
    job->lineage->traceparent = trace->traceparent;

    DeadLetter *letter = dead_letter_new();
    letter->id = dead_letter_id(job_id(failure->kind, failure->key));
    letter->key = failure->key;
    dead_letter_set_job(letter, job);
    dead_letter_park(change, letter, failure->problem);
    return NULL;
}

static const Problem *run(const JobKind *kind, Job *job, Bytes input)
{
    if (kind->input) {
        job->input = message_unpack(kind->input, input);
        if (!job->input)
            return problem_new(500, "damaged_state", "The job's input cannot be read.");
    }
    return kind->run(job);
}

Outcome job_attempt(const JobKind *kind, const Rows *claimed, size_t row, int64_t *pause_ms)
{
    Scope *scope = scope_current();
    scope->is_background = true;
    scope->deadline = deadline_in(1 * MINUTES);
    scope->trace = trace_from(rows_text(claimed, row, JOB_CORRELATION_ID),
                              rows_text(claimed, row, JOB_EVENT_ID), NULL,
                              rows_text(claimed, row, JOB_TRACEPARENT));
    Job job = {.key = text_copy(rows_text(claimed, row, JOB_ID) + strlen(kind->name) + 1),
               .failures = rows_integer(claimed, row, JOB_FAILURES)};
    Bytes input = bytes_copy(rows_bytes(claimed, row, JOB_INPUT));

    Span span = span_begin(SPAN_INTERNAL, &scope->trace);
    const Problem *problem = run(kind, &job, input);
    if (span.is_sampled)
        span_end(&span, text_format("job %s", kind->name), problem, NULL);
    if (!problem) {
        metric_count(&runs, LABELS(kind->name, "done"), 1);
        return OUTCOME_DONE;
    }
    if (!problem_is_transient(problem) &&
        !store_run(park, &(Failure){kind, job.key, input, problem})) {
        log_error("The job %s is parked: %s", kind->name, problem->code);
        metric_count(&runs, LABELS(kind->name, "parked"), 1);
        return OUTCOME_PARKED;
    }

    if (job.failures == 0)
        log_warning("The job %s will be tried again: %s", kind->name, problem->code);
    metric_count(&runs, LABELS(kind->name, "retry"), 1);
    *pause_ms = problem->retry_after_ms ? problem->retry_after_ms
                                        : backoff_ms(job.failures + 1, 100, 10 * SECONDS);
    return OUTCOME_RETRY;
}
