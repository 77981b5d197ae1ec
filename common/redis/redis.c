#include "common/redis/redis.h"

#include <glib.h>

#include "common/observe/log.h"
#include "common/redis/connection.h"
#include "common/redis/sentinel.h"

Redis durable_redis = {.name = "redis-url"};

const Setting redis_settings[] = {
    {"redis-url", "The Redis that keeps carts and sessions, or its Sentinels. rediss:// is TLS.",
     "redis://127.0.0.1:6379", .text = &durable_redis.url},
    {"redis-timeout", "How long that Redis may be silent before it is taken to be down.", "2s",
     .duration = &durable_redis.timeout_ms, .min = 10, .max = MINUTES},
    {0},
};

const Problem *redis_open(Redis *redis)
{
    if (redis->connection)
        return NULL;

    RedisUrl url;
    const Problem *problem = redis_parse_url(redis, &url);
    if (problem)
        return problem;

    connection_start(redis, url.server);
    if (url.n_sentinels)
        sentinels_follow(redis, &url);
    return NULL;
}

Bytes redis_bytes(const RedisReply *reply)
{
    return (Bytes){reply->text, reply->length};
}

/* Recurses as deep as our own commands and scripts nest their replies. */
static void convert(const redisReply *from, RedisReply *to) // NOLINT(misc-no-recursion)
{
    *to = (RedisReply){.is_nil = from->type == REDIS_REPLY_NIL,
                       .integer = from->integer,
                       .text = from->str ? from->str : "",
                       .length = from->len,
                       .count = from->elements};
    int64_t number = 0;
    if ((g_ascii_isdigit(to->text[0]) || to->text[0] == '-') && text_to_integer(to->text, &number))
        to->integer = number;
    if (to->count)
        to->items = NEW_ARRAY(RedisReply, to->count);
    for (size_t i = 0; i < to->count; i++)
        convert(from->element[i], &to->items[i]);
}

static const Problem *refusal(const Redis *redis, const redisReply *error)
{
    static const char *const passing[] = {"LOADING",  "BUSY",       "OOM",       "MISCONF",
                                          "READONLY", "MASTERDOWN", "NOREPLICAS"};
    for (size_t i = 0; i < COUNT_OF(passing); i++) {
        if (reply_is_error(error, passing[i]))
            return problem_unavailable("Redis cannot serve now (%s).", passing[i]);
    }
    log_error("The Redis at %s refused a command: %s", redis->name, error->str);
    return problem_new(500, "internal_error", "Redis refused a command.");
}

static const Problem *deliver(const Redis *redis, const redisReply *raw, const RedisReply **reply)
{
    if (raw->type == REDIS_REPLY_ERROR)
        return refusal(redis, raw);
    if (reply) {
        RedisReply *converted = NEW(RedisReply);
        convert(raw, converted);
        *reply = converted;
    }
    return NULL;
}

const Problem *redis_run(Redis *redis, Words command, const RedisReply **reply)
{
    const redisReply *raw = NULL;
    const Problem *problem = connection_call(redis, command, &raw);
    return problem ? problem : deliver(redis, raw, reply);
}

/* A connection's first use sends the source, which keeps the order that a retry would lose. */
static const Problem *call_script(Redis *redis, Script *script, size_t key_count, Words arguments,
                                  const redisReply **raw)
{
    if (!script->digest)
        script->digest = g_compute_checksum_for_string(G_CHECKSUM_SHA1, script->source, -1);
    bool is_known = script->known_to == connection_number(redis);
    script->known_to = connection_number(redis);

    Words command = is_known ? WORDS("EVALSHA", script->digest) : WORDS("EVAL", script->source);
    words_add_integer(&command, (int64_t)key_count);
    for (size_t i = 0; i < arguments.count; i++)
        words_add(&command, arguments.items[i]);
    return connection_call(redis, command, raw);
}

const Problem *redis_eval(Redis *redis, Script *script, size_t key_count, Words arguments,
                          const RedisReply **reply)
{
    const redisReply *raw = NULL;
    const Problem *problem = call_script(redis, script, key_count, arguments, &raw);
    if (!problem && reply_is_error(raw, "NOSCRIPT")) {
        script->known_to = 0;
        problem = call_script(redis, script, key_count, arguments, &raw);
    }
    return problem ? problem : deliver(redis, raw, reply);
}
