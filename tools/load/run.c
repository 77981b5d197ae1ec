/* Straight on epoll and a timerfd: libuv's timers count milliseconds, too coarse for a schedule. */
#include "tools/load/run.h"

#include <math.h>
#include <sys/epoll.h>
#include <sys/timerfd.h>
#include <time.h>
#include <unistd.h>

#include "tools/load/connection.h"

static const double sweep_seconds = 0.05;

typedef enum Activity {
    IDLE,
    BUSY,
    /* Until the next sweep, so that a dead server is not called in a tight loop. */
    RESTING,
    PREPARED,
} Activity;

typedef struct Client {
    Connection connection;
    Activity activity;
    size_t step;
    double due;
    double sent;
    char *kept[MAX_KEPT];
    GList link;
} Client;

typedef struct Run {
    const Plan *plan;
    int epoll;
    int timer;
    Client *clients;
    GQueue idle;
    int busy;
    uint64_t number;
    const Problem *problem;

    /* Of the current phase. */
    bool preparing;
    const Steps *steps;
    Tally *tally;
    double rate;
    double start;
    double end;
    int64_t started;
    int64_t quota;
} Run;

static void set_activity(Run *run, Client *client, Activity activity)
{
    run->busy += (activity == BUSY) - (client->activity == BUSY);
    client->activity = activity;
    if (activity == IDLE)
        g_queue_push_tail_link(&run->idle, &client->link);
}

static void stop_preparing(Run *run, const Client *client, const char *outcome)
{
    run->problem = problem_new(500, "preparation_failed", "@once step %zu failed: %s",
                               client->step + 1, outcome);
}

static void give_up(Run *run, Client *client, int64_t *counter)
{
    if (run->preparing)
        stop_preparing(run, client, "no answer came.");
    ++*counter;
    tally_latency(run->tally, stopwatch() - client->due);
    connection_close(&client->connection);
    client->step = 0;
    set_activity(run, client, RESTING);
}

static void start_request(Run *run, Client *client, double due, double now)
{
    Connection *connection = &client->connection;
    client->due = due;
    client->sent = now;
    run->started++;
    set_activity(run, client, BUSY);

    Filling filling = {++run->number, client->kept};
    run->problem = step_write(&run->steps->steps[client->step], &filling, connection->request);
    if (!run->problem &&
        connection_begin(connection, run->plan->address, run->epoll, client) == PROGRESS_FAILED)
        give_up(run, client, &run->tally->errors);
}

/* Later steps may need what a failed one would have given, so a failure starts them over. */
static void take_response(Run *run, Client *client, const Response *response)
{
    double now = stopwatch();
    bool succeeded = step_accept(&run->steps->steps[client->step], response, client->kept);
    tally_latency(run->tally, now - client->due);
    tally_response(run->tally, response, succeeded);
    if (run->preparing && !succeeded)
        stop_preparing(run, client,
                       text_format("%d %s", response->status, text_from(response->body)));
    client->step = succeeded ? (client->step + 1) % run->steps->n_steps : 0;
    run->tally->rounds += succeeded && client->step == 0;

    /* A closed loop finishes its rounds even past the end, or a slow server would lose work. */
    if (client->step > 0 && run->rate == 0 && run->started < run->quota && !run->problem)
        start_request(run, client, now, now);
    else
        set_activity(run, client, run->preparing && client->step == 0 ? PREPARED : IDLE);
}

static bool has_more(const Run *run, double now)
{
    return !run->problem && run->started < run->quota && now < run->end;
}

static double next_due(const Run *run, double now)
{
    return run->rate > 0 ? run->start + (double)run->started / run->rate : now;
}

static void start_due_requests(Run *run)
{
    while (run->idle.length > 0) {
        double now = stopwatch();
        if (!has_more(run, now))
            return;
        double due = next_due(run, now);
        if (due > now) {
            long nanoseconds = 1 + (long)(fmin(due - now, sweep_seconds) * 1e9);
            timerfd_settime(run->timer, 0, &(struct itimerspec){.it_value = {0, nanoseconds}},
                            NULL);
            return;
        }
        start_request(run, g_queue_pop_head_link(&run->idle)->data, due, now);
    }
}

static void take_event(Run *run, Client *client, uint32_t events)
{
    if (client->activity != BUSY) {
        if (events & (EPOLLIN | EPOLLRDHUP))
            connection_close(&client->connection);
        return;
    }
    Response response;
    Progress progress = connection_continue(&client->connection, &response);
    if (progress == PROGRESS_DONE && (events & EPOLLRDHUP))
        connection_close(&client->connection);
    if (progress == PROGRESS_DONE)
        take_response(run, client, &response);
    else if (progress == PROGRESS_FAILED)
        give_up(run, client, &run->tally->errors);
}

static void sweep(Run *run, double now)
{
    for (Client *client = run->clients; client < run->clients + run->plan->connections; client++) {
        if (client->activity == RESTING)
            set_activity(run, client, IDLE);
        else if (client->activity == BUSY && now - client->sent > run->plan->timeout_seconds)
            give_up(run, client, &run->tally->timeouts);
    }
}

static void run_phase(Run *run)
{
    run->idle = (GQueue)G_QUEUE_INIT;
    for (Client *client = run->clients; client < run->clients + run->plan->connections; client++) {
        client->link = (GList){.data = client};
        set_activity(run, client, IDLE);
    }
    run->started = 0;
    run->start = stopwatch();
    double now = run->start;
    double swept = now;
    while (!run->problem && (run->busy > 0 || has_more(run, now))) {
        start_due_requests(run);
        struct epoll_event events[256];
        int count = epoll_wait(run->epoll, events, COUNT_OF(events), (int)(sweep_seconds * 1000));
        for (int i = 0; i < count; i++) {
            if (events[i].data.ptr)
                take_event(run, events[i].data.ptr, events[i].events);
        }
        now = stopwatch();
        if (now - swept >= sweep_seconds) {
            sweep(run, now);
            swept = now;
        }
    }
}

static void prepare(Run *run)
{
    run->preparing = true;
    run->steps = &run->plan->scenario.preparation;
    run->tally = NEW(Tally);
    run->end = INFINITY;
    run->quota = (int64_t)run->steps->n_steps * run->plan->connections;
    run_phase(run);
    run->preparing = false;
}

/* An open loop owes every request of its schedule, and gets one more timeout to send them. */
static void measure(Run *run, Tally *tally)
{
    const Plan *plan = run->plan;
    run->steps = &plan->scenario.loop;
    run->tally = tally;
    run->rate = plan->rate;
    run->quota = plan->requests > 0 ? plan->requests : INT64_MAX;
    double seconds = plan->seconds > 0 ? plan->seconds : INFINITY;
    if (plan->rate > 0) {
        run->quota = (int64_t)fmin((double)run->quota, ceil(plan->rate * seconds));
        seconds = (double)run->quota / plan->rate + plan->timeout_seconds;
    }
    run->end = stopwatch() + seconds;

    clock_t cpu_before = clock();
    run_phase(run);
    tally->seconds = stopwatch() - run->start;
    tally->cpu_seconds = (double)(clock() - cpu_before) / CLOCKS_PER_SEC;
    tally->unsent = plan->rate > 0 ? run->quota - run->started : 0;
}

const Problem *run_plan(const Plan *plan, Tally *tally)
{
    Run run = {
        .plan = plan,
        .epoll = epoll_create1(0),
        .timer = timerfd_create(CLOCK_MONOTONIC, 0),
        .clients = NEW_ARRAY(Client, plan->connections),
    };
    epoll_ctl(run.epoll, EPOLL_CTL_ADD, run.timer,
              &(struct epoll_event){.events = EPOLLIN | EPOLLET});
    for (int i = 0; i < plan->connections; i++)
        run.clients[i].connection = connection_new();

    prepare(&run);
    if (!run.problem)
        measure(&run, tally);

    for (Client *client = run.clients; client < run.clients + plan->connections; client++) {
        connection_free(&client->connection);
        for (size_t slot = 0; slot < MAX_KEPT; slot++)
            g_free(client->kept[slot]);
    }
    close(run.timer);
    close(run.epoll);
    return run.problem;
}
