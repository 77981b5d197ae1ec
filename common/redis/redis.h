/*
 * Redis, over one pipelined connection per server. Commands reach the server in the order of the
 * calls, and those of one turn of the loop share a write.
 *
 *     const RedisReply *reply;
 *     problem = redis_run(&durable_redis, WORDS("HGET", key, "email"), &reply);
 */
#pragma once

#include "common/base/scope.h"
#include "common/base/settings.h"

typedef struct Redis {
    /* The setting that holds its address, which names it in logs and metrics. */
    const char *name;
    /* redis://user:password@host:port/database?options, as docs/servers.md describes. */
    const char *url;
    /* A server that owes an answer and says nothing for this long is taken to be down. */
    int64_t timeout_ms;
    struct Connection *connection; /* private */
} Redis;

/* The server that keeps carts and sessions. A service that uses it lists redis_settings. */
extern Redis durable_redis;
extern const Setting redis_settings[];

/*
 * Waits for the first attempt to connect, and from then on reconnects in the background. Only a
 * malformed URL is a problem: a server that is down is not. Call it from the start hook, whose
 * scope lasts.
 */
const Problem *redis_open(Redis *redis);

bool redis_is_up(const Redis *redis);

/* A command, or a script's arguments, in the current scope. The words are not copied. */
typedef struct Words {
    Bytes *items;
    size_t count;
    size_t capacity;
} Words;

#define WORDS(...) words_from((const char *const[]){__VA_ARGS__, NULL})
Words words_from(const char *const *texts);
void words_add(Words *words, Bytes word);
void words_add_text(Words *words, const char *text);
void words_add_integer(Words *words, int64_t number);

typedef struct RedisReply {
    bool is_nil;
    /* An integer, or a string that spells one. Otherwise 0. */
    int64_t integer;
    /* A string, and "" for anything else. `length` counts any NULs within it. */
    const char *text;
    size_t length;
    struct RedisReply *items;
    size_t count;
} RedisReply;

Bytes redis_bytes(const RedisReply *reply);

/*
 * Waits, no longer than the scope's deadline. `reply` may be NULL. While the server is down the
 * answer is a 503 at once; after a 503 the command may or may not have run. A command that the
 * server finds wrong is a 500.
 */
const Problem *redis_run(Redis *redis, Words command, const RedisReply **reply);

/* A Lua script. Declare it as a static, with its source. */
typedef struct Script {
    const char *source;
    /* private */
    char *digest;
    int64_t known_to;
} Script;

/* As redis_run. The first `key_count` arguments are the script's KEYS, and the rest its ARGV. */
const Problem *redis_eval(Redis *redis, Script *script, size_t key_count, Words arguments,
                          const RedisReply **reply);
