/*
 * Every Sentinel is asked again and again. Listening for +switch-master would miss a switch during
 * a reconnection, and an old primary that still runs would go on taking writes.
 */
#include "common/redis/sentinel.h"

#include <glib.h>

#include "common/observe/log.h"
#include "common/redis/connection.h"
#include "common/runtime/worker.h"

enum {
    ASK_EVERY_MS = 250,
};

typedef struct Opinion {
    /* Grows with each failover, so a Sentinel that was cut off is outvoted. */
    int64_t epoch;
    const char *host; /* NULL if it gave none */
    int64_t port;
} Opinion;

typedef struct Sentinel {
    Redis redis;
    RedisAddress address;
    const char *primary_name;
    Opinion opinion;
    Deadline quiet_until;
} Sentinel;

typedef struct Council {
    Redis *redis;
    Sentinel *members;
    size_t count;
    /* Of the opinion that was last followed. */
    int64_t epoch;
} Council;

/* NULL if there is no answer. */
static const redisReply *ask(Sentinel *sentinel, const char *question)
{
    const redisReply *reply = NULL;
    Words command = WORDS("SENTINEL", question, sentinel->primary_name);
    if (connection_call(&sentinel->redis, command, &reply))
        return NULL;
    if (reply->type != REDIS_REPLY_ERROR)
        return reply;

    if (!deadline_left(sentinel->quiet_until)) {
        log_warning("%s does not say where %s is: %s", sentinel->redis.name, sentinel->primary_name,
                    reply->str);
        sentinel->quiet_until = deadline_in(30 * SECONDS);
    }
    return NULL;
}

/* MASTER shows the old address until a failover has ended, and the second question does not. */
static void hear(void *argument)
{
    Sentinel *sentinel = argument;
    if (!sentinel->redis.connection)
        connection_start(&sentinel->redis, sentinel->address);

    Opinion opinion = {0};
    const redisReply *state = ask(sentinel, "MASTER");
    const redisReply *place = state ? ask(sentinel, "GET-MASTER-ADDR-BY-NAME") : NULL;
    if (place && place->elements == 2 && text_to_integer(place->element[1]->str, &opinion.port) &&
        text_to_integer(reply_field(state, "config-epoch"), &opinion.epoch))
        opinion.host = g_intern_string(place->element[0]->str);
    sentinel->opinion = opinion;
}

static void consult(Council *council)
{
    TaskGroup hearings = {0};
    for (size_t i = 0; i < council->count; i++)
        group_start(&hearings, hear, &council->members[i]);
    group_wait(&hearings, NO_DEADLINE);

    const Opinion *latest = NULL;
    size_t heard = 0;
    for (size_t i = 0; i < council->count; i++) {
        const Opinion *opinion = &council->members[i].opinion;
        heard += opinion->host != NULL;
        if (opinion->host && (!latest || opinion->epoch > latest->epoch))
            latest = opinion;
    }
    /* A few may have missed a failover. If most are behind, they were set up afresh. */
    if (!latest || (latest->epoch < council->epoch && heard <= council->count / 2))
        return;
    council->epoch = latest->epoch;
    connection_move(council->redis, latest->host, (int)latest->port);
}

static void keep_consulting(void *council)
{
    while (worker_sleep(ASK_EVERY_MS))
        consult(council);
}

void sentinels_follow(Redis *redis, const RedisUrl *url)
{
    Council *council = NEW(Council);
    *council = (Council){.redis = redis,
                         .members = NEW_ARRAY(Sentinel, url->n_sentinels),
                         .count = url->n_sentinels};
    for (size_t i = 0; i < council->count; i++) {
        RedisAddress address = url->sentinels[i];
        const char *name =
            text_format("%s's Sentinel %s:%d", redis->name, address.host, address.port);
        council->members[i] = (Sentinel){.redis = {.name = name, .timeout_ms = redis->timeout_ms},
                                         .address = address,
                                         .primary_name = url->primary_name};
    }
    consult(council);
    task_start(keep_consulting, council);
}
