/* What a Redis URL says. Private to common/redis. */
#pragma once

#include <openssl/types.h>

#include "common/redis/redis.h"

typedef struct RedisAddress {
    const char *host;
    int port;
    const char *user;
    const char *password; /* NULL if there is none */
    int64_t database;
    SSL_CTX *tls; /* NULL for plain TCP */
} RedisAddress;

typedef struct RedisUrl {
    /* With Sentinels, it has no host or port. */
    RedisAddress server;
    /* The name by which the Sentinels know the primary. */
    const char *primary_name;
    RedisAddress *sentinels;
    size_t n_sentinels;
} RedisUrl;

/* A problem never quotes the URL, which holds passwords. */
const Problem *redis_parse_url(const Redis *redis, RedisUrl *url);
