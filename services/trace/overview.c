/* The state of all services at a glance. */
#include "common/runtime/memo.h"
#include "services/trace/handlers.h"
#include "services/trace/lag.h"
#include "services/trace/readings.h"

enum {
    OVERVIEW_LASTS_MS = 500,
    /* A call reaches any one replica, so several rounds are needed to meet them all. */
    MAX_ROUNDS = 8,
    MAX_KEPT = 10000,
};

/* Packed Counters, by a replica's run id as it last gave them, and by a service's name in sum. */
static GHashTable *kept;
static Time counting_since;

static Counters *recall(const char *name)
{
    const GString *packed = g_hash_table_lookup(kept, name);
    return packed ? message_unpack(&counters__descriptor, (Bytes){packed->str, packed->len}) : NULL;
}

static void remember(const char *name, const Counters *counters)
{
    Bytes packed = message_pack(counters);
    g_hash_table_insert(kept, g_strdup(name), g_string_new_len(packed.data, (gssize)packed.length));
}

static void free_string(void *string)
{
    g_string_free(string, true);
}

static void begin_counting(void)
{
    if (kept)
        g_hash_table_unref(kept);
    kept = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_string);
    counting_since = time_now();
}

/* Only a replica's growth is added, so the sum neither falls nor jumps as replicas come and go. */
static void count(const char *service, const Vitals *vitals)
{
    Counters *sum = recall(service);
    Counters *before = recall(vitals->run_id);
    Counters *now = counters_in(vitals->metrics);
    if (!sum)
        sum = counters_new();
    counters_add(sum, now, 1);
    counters_add(sum, before ? before : now, -1);
    remember(service, sum);
    remember(vitals->run_id, now);
}

/* Asks again until it meets a replica for the second time. Meeting one costs it no query. */
static void count_replicas(const Member *member, const Vitals *first)
{
    const char *met[MAX_ROUNDS + 1] = {first->run_id};
    count(member->name, first);

    VitalsRequest *request = vitals_request_new();
    request->with_metrics = true;
    request->known_run_ids = met;
    for (request->n_known_run_ids = 1; request->n_known_run_ids < MAX_ROUNDS;) {
        Vitals *vitals = NULL;
        if (member_ask(member, "/internal/vitals", request, &vitals__descriptor, &vitals) ||
            g_strv_contains(met, vitals->run_id))
            return;
        met[request->n_known_run_ids++] = vitals->run_id;
        count(member->name, vitals);
    }
}

static ServiceHealth *health_of(const Answer *answer)
{
    const Vitals *vitals = answer->message;
    ServiceHealth *health = service_health_new();
    health->name = answer->member->name;
    health->version = vitals ? vitals->version : fleet_profile(answer->member)->version;
    if (vitals) {
        count_replicas(answer->member, vitals);
        health->queues = queues_in(vitals->metrics);
        health->error = database_is_down(vitals->metrics) ? "Its database does not answer." : "";
    } else {
        health->error = "It does not answer.";
    }
    health->ready = text_is_empty(health->error);
    health->counters = recall(health->name);
    return health;
}

static const Problem *survey(void *message)
{
    if (!kept || g_hash_table_size(kept) > MAX_KEPT)
        begin_counting();

    Overview *overview = message;
    Answers answers = fleet_call_roll(true);
    overview->at = time_now();
    overview->counting_since = counting_since;
    overview->counters = counters_new();
    for (size_t i = 0; i < answers.count; i++) {
        ServiceHealth *health = health_of(&answers.items[i]);
        APPEND(overview, services, health);
        if (health->counters)
            counters_add(overview->counters, health->counters, 1);
    }

    Positions positions;
    overview->kafka_up = !lag_read_positions(&positions);
    for (size_t i = 0; i < answers.count && overview->kafka_up; i++)
        overview->services[i]->lag = lag_report(&positions, answers.items[i].member, overview);
    return NULL;
}

const Problem *show_overview(Request *request)
{
    static Memo memo = {.type = &overview__descriptor, .load = survey};
    Overview *overview = NULL;
    const Problem *problem = memo_get(&memo, OVERVIEW_LASTS_MS, &overview);
    return problem ? problem : reply(request, overview);
}
