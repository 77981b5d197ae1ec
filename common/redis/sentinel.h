/* Keeps a connection on the primary that the Sentinels name. Private to common/redis. */
#pragma once

#include "common/redis/address.h"

/* Waits until each Sentinel has been tried. The current scope must last. */
void sentinels_follow(Redis *redis, const RedisUrl *url);
