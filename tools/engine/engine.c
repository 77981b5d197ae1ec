/* Straight on epoll and a timerfd: libuv's timers count milliseconds, too coarse for a schedule. */
#include "tools/engine/engine.h"

#include <math.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "common/base/scope.h"
#include "tools/engine/connection.h"

enum {
    SPARE_DESCRIPTORS = 128
};

static const double sweep_seconds = 0.05;

typedef enum Activity {
    IDLE,
    BUSY,
    /* Until the next sweep, so that a dead server is not called in a tight loop. */
    RESTING,
    RETIRED,
} Activity;

typedef struct Client {
    Connection connection;
    Activity activity;
    double due;
    double sent;
    GList link;
} Client;

struct Engine {
    const struct addrinfo *address;
    double timeout_seconds;
    int epoll;
    int timer;
    Client *clients;
    int n_clients;
    GQueue idle;
    int busy;

    /* Of the current run. */
    Traffic *traffic;
    double start;
    int64_t started;
};

static void set_activity(Engine *engine, Client *client, Activity activity)
{
    engine->busy += (activity == BUSY) - (client->activity == BUSY);
    client->activity = activity;
    if (activity == IDLE)
        g_queue_push_tail_link(&engine->idle, &client->link);
}

static Sequel note(Engine *engine, Client *client, Outcome outcome, double now)
{
    outcome.latency = now - client->due;
    outcome.lateness = client->sent - client->due;
    return engine->traffic->note(engine->traffic, client - engine->clients, &outcome);
}

static void give_up(Engine *engine, Client *client, bool timed_out)
{
    note(engine, client, (Outcome){.timed_out = timed_out}, stopwatch());
    connection_close(&client->connection);
    set_activity(engine, client, RESTING);
}

static void start_request(Engine *engine, Client *client, double due, double now)
{
    Traffic *traffic = engine->traffic;
    Connection *connection = &client->connection;
    if (!traffic->write(traffic, client - engine->clients, engine->started, connection->request)) {
        traffic->is_stopped = true;
        set_activity(engine, client, RETIRED);
        return;
    }
    client->due = due;
    client->sent = now;
    engine->started++;
    set_activity(engine, client, BUSY);
    if (connection_begin(connection, engine->address, engine->epoll, client) == PROGRESS_FAILED)
        give_up(engine, client, false);
}

static bool has_quota(const Engine *engine)
{
    return !engine->traffic->is_stopped && engine->started < engine->traffic->quota;
}

static bool has_more(const Engine *engine, double now)
{
    return has_quota(engine) && now < engine->start + engine->traffic->seconds;
}

static void take_response(Engine *engine, Client *client, const Response *response)
{
    double now = stopwatch();
    Sequel sequel = note(engine, client, (Outcome){.response = response}, now);
    if (sequel == SEQUEL_CONTINUE && has_quota(engine))
        start_request(engine, client, now, now);
    else
        set_activity(engine, client, sequel == SEQUEL_RETIRE ? RETIRED : IDLE);
}

static void start_due_requests(Engine *engine)
{
    Traffic *traffic = engine->traffic;
    while (engine->idle.length > 0) {
        double now = stopwatch();
        if (!has_more(engine, now))
            return;
        double due = traffic->due ? engine->start + traffic->due(traffic, engine->started) : now;
        if (due > now) {
            long nanoseconds = 1 + (long)(fmin(due - now, sweep_seconds) * 1e9);
            timerfd_settime(engine->timer, 0, &(struct itimerspec){.it_value = {0, nanoseconds}},
                            NULL);
            return;
        }
        start_request(engine, g_queue_pop_head_link(&engine->idle)->data, due, now);
    }
}

static void take_event(Engine *engine, Client *client, uint32_t events)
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
        take_response(engine, client, &response);
    else if (progress == PROGRESS_FAILED)
        give_up(engine, client, false);
}

static int take_events(Engine *engine, double patience)
{
    struct epoll_event events[256];
    int count = epoll_wait(engine->epoll, events, COUNT_OF(events), (int)(patience * 1000));
    for (int i = 0; i < count; i++) {
        if (events[i].data.ptr)
            take_event(engine, events[i].data.ptr, events[i].events);
    }
    return count;
}

static void sweep(Engine *engine, double now)
{
    for (Client *client = engine->clients; client < engine->clients + engine->n_clients; client++) {
        if (client->activity == RESTING)
            set_activity(engine, client, IDLE);
        else if (client->activity == BUSY && now - client->sent > engine->timeout_seconds)
            give_up(engine, client, true);
    }
}

int64_t engine_run(Engine *engine, Traffic *traffic)
{
    engine->idle = (GQueue)G_QUEUE_INIT;
    for (Client *client = engine->clients; client < engine->clients + engine->n_clients; client++) {
        client->link = (GList){.data = client};
        set_activity(engine, client, IDLE);
    }
    /* The server may have closed connections since the last run. */
    while (take_events(engine, 0) > 0)
        continue;

    engine->traffic = traffic;
    engine->started = 0;
    engine->start = stopwatch();
    double now = engine->start;
    double swept = now;
    while (engine->busy > 0 || has_more(engine, now)) {
        start_due_requests(engine);
        take_events(engine, sweep_seconds);
        now = stopwatch();
        if (now - swept >= sweep_seconds) {
            sweep(engine, now);
            swept = now;
        }
    }
    return engine->started;
}

static bool allow_sockets(int count)
{
    struct rlimit limit;
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = MAX(limit.rlim_cur, (rlim_t)count + SPARE_DESCRIPTORS);
    return setrlimit(RLIMIT_NOFILE, &limit) == 0;
}

static void close_engine(void *resource)
{
    Engine *engine = resource;
    for (int i = 0; i < engine->n_clients; i++)
        connection_free(&engine->clients[i].connection);
    close(engine->timer);
    close(engine->epoll);
}

Engine *engine_new(const struct addrinfo *address, int n_clients, double timeout_seconds)
{
    if (!allow_sockets(n_clients))
        return NULL;

    Engine *engine = NEW(Engine);
    *engine = (Engine){
        .address = address,
        .timeout_seconds = timeout_seconds,
        .epoll = epoll_create1(0),
        .timer = timerfd_create(CLOCK_MONOTONIC, 0),
        .clients = NEW_ARRAY(Client, n_clients),
        .n_clients = n_clients,
    };
    epoll_ctl(engine->epoll, EPOLL_CTL_ADD, engine->timer,
              &(struct epoll_event){.events = EPOLLIN | EPOLLET});
    for (int i = 0; i < n_clients; i++)
        engine->clients[i].connection = connection_new();
    return scope_own(engine, close_engine);
}
