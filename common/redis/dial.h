/* Reaching a server and signing in. Private to common/redis. */
#pragma once

#include <hiredis/hiredis.h>

#include "common/redis/redis.h"

typedef struct RedisAddress {
    const char *host;
    int port;
    const char *user;
    const char *password; /* NULL if there is none */
    int64_t database;
} RedisAddress;

/* The address's texts last as long as the process. */
const Problem *redis_parse_url(const Redis *redis, RedisAddress *address);

/* Waits, and gives a context that does not block. */
const Problem *redis_dial(const RedisAddress *address, int64_t timeout_ms, redisContext **context);
