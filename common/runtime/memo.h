/* One recent answer, shared by all who ask for it. Start with {.type = &…, .load = …}. */
#pragma once

#include <glib.h>

#include "common/base/problem.h"
#include "common/codec/message.h"
#include "common/runtime/task.h"

typedef struct Memo {
    const MessageType *type;
    /* Fills in a blank message. One task at a time runs it, so it must not wait for long. */
    const Problem *(*load)(void *message);
    /* private */
    GBytes *packed;
    char *failure;
    double loaded_from;
    bool is_loading;
    Waiters waiters;
} Memo;

/*
 * Gives the caller's own copy from a load that began at most `max_age_ms` before this call.
 * `message` is the address of a struct pointer. A failure is shared in the same way, as a 503.
 */
const Problem *memo_get(Memo *memo, int64_t max_age_ms, void *message);
