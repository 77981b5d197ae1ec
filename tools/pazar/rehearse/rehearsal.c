#include "tools/pazar/rehearse/rehearsal.h"

#include <inttypes.h>
#include <math.h>

#include "common/runtime/task.h"
#include "tools/pazar/command.h"

/* It outlives the rehearsal, as the task that waits for Ctrl-C does. */
static Theatre theatre;

static void wait_for_interruption(void *)
{
    task_wait_for_stop_signal();
    print_progress("Stopping...");
    theatre.is_interrupted = true;
}

static const Problem *check_surroundings(Rehearsal *rehearsal)
{
    const Problem *live = providers_require_sandbox();
    /* A new account may be sent mail. */
    rehearsal->casting.signs_in = !live;
    if (!rehearsal->casting.places_orders)
        return NULL;
    return live || rehearsal->allows_webhooks ? live : webhooks_require_none();
}

static const Problem *connect_engine(int connections)
{
    g_autoptr(GUri) gateway = g_uri_parse(home_gateway_url(), G_URI_FLAGS_NONE, NULL);
    struct addrinfo wanted = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *address;
    int error = getaddrinfo(g_uri_get_host(gateway), text_format("%d", g_uri_get_port(gateway)),
                            &wanted, &address);
    if (error)
        return problem_failed("Cannot find the gateway: %s.", gai_strerror(error));
    scope_own(address, (void (*)(void *))freeaddrinfo);

    theatre.connections = connections;
    theatre.engine = engine_new(address, connections, ANSWER_TIMEOUT_SECONDS);
    return theatre.engine
               ? NULL
               : problem_in_usage("--connections is above this user's limit of open files.");
}

static void add_note(Review *review, const char *note)
{
    APPEND(&review->notes, items, note);
}

static const Problem *open_theatre(Rehearsal *rehearsal, Review *review)
{
    theatre.script = rehearsal->script;
    const Problem *problem = check_surroundings(rehearsal);
    if (!problem)
        problem = connect_engine(rehearsal->connections);
    if (!problem)
        problem = repertoire_prepare(&rehearsal->casting, &theatre.repertoire);
    if (problem)
        return problem;

    review->skus = theatre.repertoire.hot_skus;
    const Texts *stocked = &theatre.repertoire.stocked_skus;
    if (stocked->n_items > 0) {
        const char *warning = text_format("Orders use up the stock of %s.", texts_joined(stocked));
        print_progress("%s", warning);
        add_note(review, warning);
    }
    theatre.monitor = monitor_new();
    return NULL;
}

/* What earlier orders still cause would count as a normal day's statements, and raise the bar. */
static void wait_for_quiet(Review *review)
{
    Deadline deadline = deadline_in(30 * SECONDS);
    while (!theatre.is_interrupted && deadline_left(deadline)) {
        task_sleep(SECONDS / 2);
        if (monitor_read(theatre.monitor).counts[COUNTER_EVENTS] == 0)
            return;
    }
    add_note(review, "Other events were flowing, so the statements include others' work.");
}

/* NULL if it was not played to its end. */
static const Stage *play(const Rehearsal *rehearsal, Review *review, const char *name, double rate,
                         double seconds, bool has_orders)
{
    if (theatre.is_interrupted)
        return NULL;
    Stage *stage = NEW(Stage);
    stage->name = name;
    stage->rate = rate;
    stage->seconds = seconds;
    stage->has_orders = has_orders;
    stage_play(stage, &theatre);
    stage_judge(stage, &rehearsal->limits);
    APPEND(review, stages, stage);
    return theatre.is_interrupted ? NULL : stage;
}

static const Problem *play_in_full(const Rehearsal *rehearsal, Review *review, const char *name,
                                   double rate, const Stage **stage)
{
    double orders = rate * script_share(&rehearsal->script, ERRAND_CHECKOUT);
    const Problem *problem =
        rehearsal->imitation ? imitation_begin(rehearsal->imitation, orders) : NULL;
    *stage = problem ? NULL
                     : play(rehearsal, review, name, rate, rehearsal->seconds,
                            rehearsal->casting.places_orders);
    if (*stage && (*stage)->n_breakages == 0)
        review->held_rate = rate;
    return problem;
}

static const Problem *climb(const Rehearsal *rehearsal, Review *review)
{
    const Problem *problem = NULL;
    const Stage *last = review->wall;
    for (int step = 1; last && last->n_breakages == 0 && last->rate < rehearsal->top_rate; step++)
        problem = play_in_full(rehearsal, review, text_format("Climb %d", step),
                               fmin(last->rate * rehearsal->step, rehearsal->top_rate), &last);
    return problem;
}

static const Problem *play_stages(const Rehearsal *rehearsal, Review *review)
{
    wait_for_quiet(review);
    theatre.opened_at = stopwatch();
    const Stage *normal = play(rehearsal, review, "Normal day", rehearsal->normal_rate,
                               rehearsal->normal_seconds, false);
    const Stage *crowd = play(rehearsal, review, "Wall without orders", rehearsal->rate,
                              rehearsal->normal_seconds, false);
    const Problem *problem =
        play_in_full(rehearsal, review, "Wall", rehearsal->rate, &review->wall);
    if (!review->wall)
        return problem;

    review->verdict = verdict_on(normal, crowd, review->wall, &rehearsal->limits);
    return climb(rehearsal, review);
}

static void note_orders(Review *review)
{
    int64_t orders = 0;
    for (size_t i = 0; i < review->n_stages; i++)
        orders += review->stages[i]->errands[ERRAND_CHECKOUT].tally.succeeded;
    if (orders > 0)
        add_note(review, text_format("%" PRId64 " orders by rehearsal-N@example.com stay in the "
                                     "shop's books. None used a coupon.",
                                     orders));
}

const Problem *rehearsal_run(Rehearsal *rehearsal, Review *review)
{
    review->began = time_now();
    const Problem *problem = open_theatre(rehearsal, review);
    if (problem)
        return problem;

    task_start(wait_for_interruption, NULL);
    problem = play_stages(rehearsal, review);
    const Problem *unrestored = rehearsal->imitation ? imitation_end(rehearsal->imitation) : NULL;
    note_orders(review);
    return problem ? problem : unrestored;
}
