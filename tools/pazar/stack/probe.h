/* Asks each process, in its own protocol, whether it can do its work. */
#pragma once

#include "tools/pazar/stack/process.h"

typedef struct Health {
    bool ready;
    /* Of one that speaks HTTP: it does, ready or not. */
    bool answers;
    /* Of a service: it has joined its consumer group, or has none, or in standby is able to. */
    bool consuming;
    /* Of a service that is ready. */
    bool standby;
    const char *version;
    /* Of one that stands by. */
    bool lacks_redis;
} Health;

Health process_health(const Process *process);

/* Names the first of `count` ports, counted from the home's, that something else holds. */
const Problem *ports_check_free(int first, int count, const char *wanted_by);
