#pragma once

#include "common/base/problem.h"

/*
 * Applies the program's embedded migrations that the database has not had: common's first, and
 * each in a transaction. Replicas may do this together.
 */
const Problem *sql_migrate(void);
