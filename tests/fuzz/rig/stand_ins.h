/*
 * A service's surroundings, without servers. These functions are linked before common's, and so
 * replace them. The store is a scene; hand-written SQL, Redis and mail are down; and HTTP calls
 * get the answers that the fuzzer chose. Opening a connection aborts.
 */
#pragma once

#include "common/events/feed.h"
#include "common/http/exchange.h"
#include "common/store/scene.h"

/* Between two answers. Each is a byte that chooses its status, and then its body. */
#define NEXT_ANSWER "\n>"

typedef struct Surroundings {
    Scene *scene;
    /* For the coming HTTP calls. When they are used up, nobody answers. */
    Bytes answers;
    /* Of the request in hand. */
    Pairs headers;
    /* While the service starts, Redis gives a blank reply to every script. */
    bool is_starting;
    int64_t ids_made;
} Surroundings;

extern Surroundings surroundings;

/* Begins an input, with an empty store. */
void surroundings_reset(void);

/* Those that the service has started, ending with NULL. */
const Feed *const *started_feeds(void);
