/* Migrations keep the version before them working. docs/deploys.md has the rule. */
#pragma once

#include "common/base/settings.h"

extern const Setting migration_settings[];

/*
 * Applies the program's embedded migrations that the database has not had: common's first, and
 * each in a transaction. Replicas may do this together. After a transient problem, call it again.
 * A schema that is newer than the program is no problem, unless it has given up `version`.
 */
const Problem *sql_migrate(const char *version);

/* The oldest version of the program that works after its migrations, or "" for any. */
const char *migrations_oldest_version(void);
