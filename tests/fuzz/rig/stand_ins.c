#include "tests/fuzz/rig/stand_ins.h"

#include <inttypes.h>
#include <sodium.h>
#include <string.h>
#include <sys/socket.h>

#include "common/base/secret.h"
#include "common/events/history.h"
#include "common/events/offsets.h"
#include "common/http/breaker.h"
#include "common/http/client.h"
#include "common/http/rate_limit.h"
#include "common/mail/mail.h"
#include "common/redis/redis.h"
#include "common/service/service.h"
#include "common/sql/connection.h"
#include "common/store/store.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/target.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

Surroundings surroundings;

static const Feed *feeds[16];
static size_t feed_count;

void surroundings_reset(void)
{
    surroundings = (Surroundings){.scene = scene_new(USUAL_TIME), .answers = bytes_of("")};
}

static const Problem *outage(void)
{
    return problem_unavailable("There are no servers here.");
}

/* Kafka and PostgreSQL */

void feed_start(const Feed *feed)
{
    REQUIRE(feed_count + 1 < COUNT_OF(feeds));
    feeds[feed_count++] = feed;
}

const Feed *const *started_feeds(void)
{
    return feeds;
}

void store_run_all(Command *commands, size_t count)
{
    for (Command *command = commands; command < commands + count; command++)
        command->problem = scene_run(surroundings.scene, command->decide, command->input);
}

const Problem *store_read(const Aggregate *aggregate, const char *key, void *state,
                          int64_t *version)
{
    void *found = *(void **)state = scene_get(surroundings.scene, aggregate, key);
    if (version)
        *version = found != NULL;
    return NULL;
}

const Problem *store_list(const Aggregate *aggregate, const char *prefix, const char *cursor,
                          int64_t limit, StorePage *page)
{
    *page = (StorePage){.next_cursor = ""};
    return NULL;
}

const Problem *sql_run(Sql sql, Rows **rows)
{
    return outage();
}

const Problem *connection_open(Connection *connection)
{
    return outage();
}

const Problem *connection_run(Connection *connection, const Sql *statements, size_t count,
                              Rows **results, int64_t timeout_ms)
{
    return outage();
}

History *history_open(void)
{
    return NULL;
}

void history_close(History *history)
{
}

const Problem *history_measure(History *history, const char *topic, Rebuild *rebuild)
{
    return outage();
}

const Problem *positions_read(const Reading *readings, size_t count, Positions *positions)
{
    return outage();
}

/* Redis */

const Problem *redis_open(Redis *redis)
{
    return NULL;
}

bool redis_is_up(const Redis *redis)
{
    return surroundings.is_starting;
}

const Problem *redis_run(Redis *redis, Words command, const RedisReply **reply)
{
    return outage();
}

const Problem *redis_eval(Redis *redis, Script *script, size_t key_count, Words arguments,
                          const RedisReply **reply)
{
    static const RedisReply blank = {.text = ""};
    if (!surroundings.is_starting)
        return outage();
    if (reply)
        *reply = &blank;
    return NULL;
}

/* The network */

int connect(int, __CONST_SOCKADDR_ARG, socklen_t)
{
    g_error("A fuzz target tried to open a connection. Give it a stand-in.");
}

const Problem *mail_send(const Mail *mail)
{
    return outage();
}

const Problem *http_send(const HttpCall *call, HttpReply *answer)
{
    /* In a seed, 0 is 200, 1 is 402 and so on. */
    static const int statuses[] = {200, 402, 400, 404, 409, 422, 429, 500};
    if (!surroundings.answers.length)
        return outage();

    Bytes next = take_until(&surroundings.answers, NEXT_ANSWER);
    *answer = (HttpReply){.status = statuses[take_byte(&next) % COUNT_OF(statuses)]};
    answer->body = (Bytes){text_from(next), next.length};
    return NULL;
}

const char *MHD_lookup_connection_value(struct MHD_Connection *connection, enum MHD_ValueKind kind,
                                        const char *key)
{
    for (size_t i = 0; i < surroundings.headers.count; i++) {
        if (g_ascii_strcasecmp(surroundings.headers.items[i].name, key) == 0)
            return surroundings.headers.items[i].value;
    }
    return NULL;
}

const char *request_network(const Request *request)
{
    return "c0000201";
}

const char *admin_token(void)
{
    return USUAL_ID;
}

const char *service_token(void)
{
    return USUAL_ID;
}

/* What is slow on purpose, or would make an input depend on those before it */

Time time_now(void)
{
    return USUAL_TIME;
}

char *id_new(void)
{
    return text_format("%.24s%012" PRIx64, USUAL_ID, ++surroundings.ids_made);
}

void task_sleep(int64_t milliseconds)
{
    task_wait(&(Waiters){0}, deadline_in(0));
}

void chores_start(const Chore *chores)
{
}

const Problem *breaker_admit(Breaker *breaker)
{
    return NULL;
}

const Problem *rate_limit_take(RateLimit *limit, Urgency urgency)
{
    return NULL;
}

int crypto_pwhash_argon2id_str(char out[crypto_pwhash_argon2id_STRBYTES], const char *passwd,
                               unsigned long long passwdlen, unsigned long long opslimit,
                               size_t memlimit)
{
    g_strlcpy(out, passwd, crypto_pwhash_argon2id_STRBYTES);
    return 0;
}

int crypto_pwhash_argon2id_str_verify(const char *str, const char *passwd,
                                      unsigned long long passwdlen)
{
    return strcmp(str, passwd);
}
