/* Commits decisions. Those that arrive while a commit is in flight share the next one. */
#pragma once

#include "common/store/change.h"

/*
 * Waits for the commit, and gives the decision's own problem or the store's:
 *
 *   - 503 `unavailable` or `overloaded`: nothing was written
 *   - 503 `outcome_unknown`: the connection was lost during the commit, so read again
 *
 * The scope's deadline applies until the decision's batch begins.
 */
const Problem *store_run(Decision *decide, void *input);

typedef struct Command {
    Decision *decide;
    void *input;
    Trace trace;
    const Problem *problem; /* the outcome */
} Command;

/* Decides them in order in one transaction, and waits. A failure to commit is given to each. */
void store_run_all(Command *commands, size_t count);

/* Reads the committed state, or NULL, into the struct pointer at `state`. `version` may be NULL. */
const Problem *store_read(const Aggregate *aggregate, const char *key, void *state,
                          int64_t *version);

typedef struct StorePage {
    const char **keys;
    void **states;
    size_t count;
    const char *next_cursor; /* "" after the last page */
} StorePage;

/* Reads, in order of key, the rows that begin with `prefix`. A `limit` of 0 is 50. */
const Problem *store_list(const Aggregate *aggregate, const char *prefix, const char *cursor,
                          int64_t limit, StorePage *page);
