#include "common/cache/flight.h"

#include "common/cache/remote.h"
#include "common/observe/metrics.h"
#include "common/runtime/task.h"

enum {
    LOAD_TIMEOUT_MS = 10000
};

struct Flight {
    Cache *cache;
    Scope scope;
    Seat **seats;
    size_t n_seats;
    /* Tag → the number of its first drop since the flight began. */
    GHashTable *dropped;
    const Problem *problem;
    bool has_landed;
    Waiters waiters;
    GList place;
};

static GQueue under_way;
static int64_t drops;

static Metric keys_loaded = {.name = "pazar_cache_loads_total",
                             .help = "Keys that a cache asked its source for.",
                             .labels = {"cache"}};

int64_t drop_count(void)
{
    return drops;
}

void flights_drop(const char *const *tags, size_t count)
{
    drops++;
    for (const GList *place = under_way.head; place; place = place->next) {
        Flight *flight = place->data;
        if (!flight->dropped)
            flight->dropped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
        for (size_t i = 0; i < count; i++) {
            if (!g_hash_table_contains(flight->dropped, tags[i]))
                g_hash_table_insert(flight->dropped, g_strdup(tags[i]), GSIZE_TO_POINTER(drops));
        }
    }
}

static int64_t first_drop_of(const Flight *flight, const CacheLoad *load)
{
    int64_t first = 0;
    for (size_t i = 0; flight->dropped && i < load->n_tags; i++) {
        int64_t drop = GPOINTER_TO_SIZE(g_hash_table_lookup(flight->dropped, load->tags[i]));
        if (drop && (!first || drop < first))
            first = drop;
    }
    return first;
}

static void flight_clear(void *argument)
{
    Flight *flight = argument;
    g_clear_pointer(&flight->dropped, g_hash_table_destroy);
    arena_free(flight->scope.arena);
}

static void flight_release(void *flight)
{
    g_rc_box_release_full(flight, flight_clear);
}

static Flight *flight_new(Cache *cache)
{
    Flight *flight = g_rc_box_new0(Flight);
    flight->cache = cache;
    flight->place.data = flight;
    flight->scope =
        (Scope){arena_new(), scope_current()->trace, .deadline = deadline_in(LOAD_TIMEOUT_MS)};
    return flight;
}

static Seat *add_seat(Flight *flight, const CacheItem *item)
{
    Scope *caller = scope_switch(&flight->scope);
    Seat *seat = NEW(Seat);
    seat->flight = flight;
    seat->key = text_copy(item->key);
    seat->input = item->input ? message_copy(item->input) : NULL;
    APPEND(flight, seats, seat);
    scope_switch(caller);

    g_hash_table_insert(shelf_of(flight->cache)->seats, (void *)seat->key, seat);
    return seat;
}

const Seat *flight_book(Cache *cache, const CacheItem *item, Flight **boarding)
{
    Seat *seat = g_hash_table_lookup(shelf_of(cache)->seats, item->key);
    if (!seat) {
        if (!*boarding)
            *boarding = flight_new(cache);
        seat = add_seat(*boarding, item);
    }
    scope_own(g_rc_box_acquire(seat->flight), flight_release);
    return seat;
}

static CacheLoad blank_load(const Seat *seat)
{
    return (CacheLoad){.key = seat->key, .input = seat->input};
}

/* Returns false if the value must not be kept. */
static bool settle(Seat *seat, const CacheLoad *load)
{
    seat->entry = entry_new(seat->flight->cache, load);
    seat->spoiled_by = first_drop_of(seat->flight, load);
    if (!seat->entry || seat->spoiled_by)
        return false;
    shelf_put(seat->flight->cache, seat->entry);
    return true;
}

static int64_t ask_redis(Flight *flight)
{
    CacheLoad *loads = NEW_ARRAY(CacheLoad, flight->n_seats);
    for (size_t i = 0; i < flight->n_seats; i++)
        loads[i] = blank_load(flight->seats[i]);

    int64_t read_at = remote_read(flight->cache, loads, flight->n_seats);
    for (size_t i = 0; i < flight->n_seats; i++) {
        if (loads[i].n_tags)
            settle(flight->seats[i], &loads[i]);
        flight->seats[i]->came_from_redis = flight->seats[i]->entry != NULL;
    }
    return read_at;
}

/* Loads the seats that Redis left empty, and returns how many of `loads` are worth keeping. */
static size_t ask_source(Flight *flight, CacheLoad *loads)
{
    Seat **seats = NEW_ARRAY(Seat *, flight->n_seats);
    size_t count = 0;
    for (size_t i = 0; i < flight->n_seats; i++) {
        if (!flight->seats[i]->entry) {
            seats[count] = flight->seats[i];
            loads[count++] = blank_load(flight->seats[i]);
        }
    }
    metric_count(&keys_loaded, LABELS(flight->cache->name), (double)count);
    if (count)
        flight->problem = flight->cache->load(loads, count);

    size_t kept = 0;
    for (size_t i = 0; i < count && !flight->problem; i++) {
        APPEND(&loads[i], tags, CACHE_EVERYTHING);
        if (settle(seats[i], &loads[i]))
            loads[kept++] = loads[i];
    }
    return kept;
}

static void land(Flight *flight)
{
    for (size_t i = 0; i < flight->n_seats; i++)
        g_hash_table_remove(shelf_of(flight->cache)->seats, flight->seats[i]->key);
    g_queue_unlink(&under_way, &flight->place);
    flight->has_landed = true;
    wake_all(&flight->waiters);
}

static void fly(void *argument)
{
    Flight *flight = scope_own(argument, flight_release);
    Scope *own = scope_switch(&flight->scope);
    g_queue_push_tail_link(&under_way, &flight->place);

    int64_t read_at = ask_redis(flight);
    CacheLoad *loads = NEW_ARRAY(CacheLoad, flight->n_seats);
    size_t count = ask_source(flight, loads);
    land(flight);
    remote_write(flight->cache, loads, count, read_at);
    scope_switch(own);
}

void flight_start(Flight *flight)
{
    task_start(fly, flight);
}

const Problem *flight_await(const Seat *seat)
{
    Flight *flight = seat->flight;
    if (!flight->has_landed && !task_wait(&flight->waiters, scope_current()->deadline))
        return problem_unavailable("Loading the %s took too long.", flight->cache->name);
    if (seat->entry)
        return NULL;
    if (flight->problem)
        return problem_copy(flight->problem);
    return problem_new(500, "internal_error", "One of the %s is unreadable.", flight->cache->name);
}
