/* Reads topics in batches. A service's subscriptions are built on it; so are caches and carts. */
#pragma once

#include "common/base/settings.h"
#include "common/events/event.h"

extern const Setting feed_settings[];

typedef struct Feed {
    const char *const *topics; /* ends with NULL */
    /*
     * Replicas with the same group share the partitions, and carry on where the group stopped.
     * With NULL, this replica gets every event from now on.
     */
    const char *group;
    /* A group that is new starts at the beginning, unless this is set. */
    bool starts_now;
    /*
     * Gets events in each partition's order, with no `message`, in a scope of their own. It may
     * wait. After a problem it gets the same events again, without end.
     */
    const Problem *(*apply)(Event *events, size_t count);
} Feed;

/* `feed` must last. It is read in the background, whenever Kafka can be reached. */
void feed_start(const Feed *feed);

/* Leaves the group and frees the client, in the background. `apply` gets no further batch. */
void feed_stop(const Feed *feed);

/* Those that have been started and not stopped, ending with NULL. */
const Feed *const *feeds_running(void);

/* True once every feed has joined its group or, while workers are held, is able to. */
bool feeds_are_reading(void);
