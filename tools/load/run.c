/* Takes each of the engine's clients through a scenario's steps. */
#include "tools/load/run.h"

#include <math.h>
#include <time.h>

#include "tools/engine/engine.h"

typedef struct Visitor {
    size_t step;
    char *kept[MAX_KEPT];
} Visitor;

typedef struct Run {
    Traffic traffic;
    Engine *engine;
    Visitor *visitors;
    uint64_t number;
    const Problem *problem;

    /* Of the current phase. */
    bool preparing;
    const Steps *steps;
    Tally *tally;
    double rate;
} Run;

static double due_at_rate(Traffic *traffic, int64_t number)
{
    return (double)number / ((Run *)traffic)->rate;
}

static bool write_step(Traffic *traffic, size_t client, int64_t, GString *request)
{
    Run *run = (Run *)traffic;
    Visitor *visitor = &run->visitors[client];
    Filling filling = {++run->number, visitor->kept};
    run->problem = step_write(&run->steps->steps[visitor->step], &filling, request);
    return !run->problem;
}

static void stop_preparing(Run *run, const Visitor *visitor, const Response *response)
{
    const char *outcome = response
                              ? text_format("%d %s", response->status, text_from(response->body))
                              : "no answer came.";
    run->problem = problem_new(500, "preparation_failed", "@once step %zu failed: %s",
                               visitor->step + 1, outcome);
    run->traffic.is_stopped = true;
}

/* Later steps may need what a failed one would have given, so a failure starts them over. */
static Sequel note_step(Traffic *traffic, size_t client, const Outcome *outcome)
{
    Run *run = (Run *)traffic;
    Visitor *visitor = &run->visitors[client];
    const Response *response = outcome->response;
    bool succeeded =
        response && step_accept(&run->steps->steps[visitor->step], response, visitor->kept);
    tally_latency(run->tally, outcome->latency);
    if (response)
        tally_response(run->tally, response, succeeded);
    else if (outcome->timed_out)
        run->tally->timeouts++;
    else
        run->tally->errors++;
    if (run->preparing && !succeeded)
        stop_preparing(run, visitor, response);
    visitor->step = succeeded ? (visitor->step + 1) % run->steps->n_steps : 0;
    run->tally->rounds += succeeded && visitor->step == 0;

    /* A closed loop finishes its rounds even past the end, or a slow server would lose work. */
    if (visitor->step > 0)
        return run->rate == 0 ? SEQUEL_CONTINUE : SEQUEL_QUEUE;
    return run->preparing ? SEQUEL_RETIRE : SEQUEL_QUEUE;
}

static void prepare(Run *run, const Plan *plan)
{
    run->preparing = true;
    run->steps = &plan->scenario.preparation;
    run->tally = NEW(Tally);
    run->traffic.seconds = INFINITY;
    run->traffic.quota = (int64_t)run->steps->n_steps * plan->connections;
    engine_run(run->engine, &run->traffic);
    run->preparing = false;
}

/* An open loop owes every request of its schedule, and gets one more timeout to send them. */
static void measure(Run *run, const Plan *plan, Tally *tally)
{
    Traffic *traffic = &run->traffic;
    run->steps = &plan->scenario.loop;
    run->tally = tally;
    run->rate = plan->rate;
    traffic->quota = plan->requests > 0 ? plan->requests : INT64_MAX;
    traffic->seconds = plan->seconds > 0 ? plan->seconds : INFINITY;
    if (plan->rate > 0) {
        traffic->due = due_at_rate;
        traffic->quota = (int64_t)fmin((double)traffic->quota, ceil(plan->rate * traffic->seconds));
        traffic->seconds = (double)traffic->quota / plan->rate + plan->timeout_seconds;
    }

    double start = stopwatch();
    clock_t cpu_before = clock();
    int64_t started = engine_run(run->engine, traffic);
    tally->seconds = stopwatch() - start;
    tally->cpu_seconds = (double)(clock() - cpu_before) / CLOCKS_PER_SEC;
    tally->unsent = plan->rate > 0 ? traffic->quota - started : 0;
}

const Problem *run_plan(const Plan *plan, Tally *tally)
{
    Run run = {
        .traffic = {.write = write_step, .note = note_step},
        .engine = engine_new(plan->address, plan->connections, plan->timeout_seconds),
        .visitors = NEW_ARRAY(Visitor, plan->connections),
    };
    if (!run.engine)
        return problem_new(400, "usage", "--connections is above this user's limit of open files.");

    prepare(&run, plan);
    if (!run.problem)
        measure(&run, plan, tally);

    for (Visitor *visitor = run.visitors; visitor < run.visitors + plan->connections; visitor++) {
        for (size_t slot = 0; slot < MAX_KEPT; slot++)
            g_free(visitor->kept[slot]);
    }
    return run.problem;
}
