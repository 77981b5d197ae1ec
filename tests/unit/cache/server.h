/* A Redis of the tests' own, on a free loopback port. */
#pragma once

#include "common/redis/redis.h"

/* The server knows only the user in this URL, who may use the keys "test:*". */
const char *server_url(void);

void server_start_redis(void);
void server_stop_redis(void);
void server_signal(int number);

void wait_until_up(const Redis *redis);

/* Runs `tests`, which gives cmocka's result, in a task and with the server started. */
int run_with_server(int (*tests)(void));
