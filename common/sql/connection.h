/* One connection to PostgreSQL, for the modules that need their own. One task uses it at a time. */
#pragma once

#include "common/base/settings.h"
#include "common/sql/sql.h"

extern const Setting database_settings[];

/*
 * For statements that find their rows by key. Their plans are made once, often while a table is
 * still empty, so the planner is left nothing but the index.
 */
#define PLAN_BY_KEY                                                                                \
    "SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off;"            \
    "SET enable_mergejoin = off; SET plan_cache_mode = force_generic_plan;"

/* It connects when it is used, and again after a failure. Start with {.setup = "SET …;"}. */
typedef struct Connection {
    const char *setup;
    /* Stays on this host, where any other connection follows the primary. */
    struct Host *pinned_to;
    struct Link *link; /* private */
} Connection;

const Problem *connection_open(Connection *connection);
void connection_close(Connection *connection);
bool connection_is_open(const Connection *connection);

/*
 * Runs the statements in one round trip, and stops at the first that fails. They are one
 * transaction unless they say otherwise. `results` may be NULL. A unique key that is taken is a
 * transient `conflict`, and a NOWAIT lock that is taken a transient `locked`. If the connection
 * is lost or the time runs out, it is closed.
 */
const Problem *connection_run(Connection *connection, const Sql *statements, size_t count,
                              Rows **results, int64_t timeout_ms);

/* Runs several statements without parameters, with no deadline. The connection must be open. */
const Problem *connection_run_script(Connection *connection, const char *text);
