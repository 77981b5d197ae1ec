/* Reaching a server and signing in. Private to common/redis. */
#pragma once

#include <hiredis/hiredis.h>

#include "common/redis/address.h"

/* Waits, and gives a context that does not block. A replica is refused. */
const Problem *redis_dial(RedisAddress address, int64_t timeout_ms, redisContext **context);

bool reply_is_error(const redisReply *reply, const char *kind);

/* In a reply that lists names and values by turns. "" if it is not there. */
const char *reply_field(const redisReply *reply, const char *name);
