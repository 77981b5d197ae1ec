/* Keeps a migration from harming the version that is still serving. Private to common. */
#pragma once

#include "common/sql/connection.h"

/* Its sessions go by this name, which tells them from those that serve. */
#define MIGRATING_APPLICATION "pazar migrations"

/* What the schema offers a program, and what it demands of the rows that one writes. */
const Problem *schema_read(Connection *connection, Rows **schema);

/* Names the first change that a program written for `before` may not survive, or gives NULL. */
const char *schema_breach(const Rows *before, const Rows *after);

/*
 * Runs the script in the open transaction. While others use the database it waits for a lock only
 * briefly, and is then a transient `locked`; and it is refused if it runs past the limit.
 */
const Problem *script_run_briefly(Connection *connection, const char *script, int64_t limit_ms);
