/* The task that keeps one server's connection. Private to common/redis. */
#pragma once

#include "common/redis/dial.h"

/* Sends the command and waits. The reply, which may be the server's error, ends with the scope. */
const Problem *connection_call(Redis *redis, Words command, const redisReply **reply);

/* Counts the connections made so far, as each may be to a server that knows no scripts. */
int64_t connection_number(const Redis *redis);
