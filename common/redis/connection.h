/* The task that keeps one server's connection. Private to common/redis. */
#pragma once

#include "common/redis/dial.h"

/* Gives `redis` its connection, and waits for the first attempt unless the address has no host. */
void connection_start(Redis *redis, RedisAddress address);

/* Leaves the present server, unless it is this one. `host` must last as long as the process. */
void connection_move(Redis *redis, const char *host, int port);

/* Sends the command and waits. The reply, which may be the server's error, ends with the scope. */
const Problem *connection_call(Redis *redis, Words command, const redisReply **reply);

/* Counts the connections made so far, as each may be to a server that knows no scripts. */
int64_t connection_number(const Redis *redis);
