/* The SQL that loads and writes a batch's rows. Private to common. */
#pragma once

#include "common/sql/connection.h"
#include "common/store/batch.h"

enum {
    STORE_TIMEOUT_MS = 20 * SECONDS
};

typedef struct Statements {
    Sql *items;
    size_t n_items;
} Statements;

/*
 * Loads the rows that decisions wanted and that are not loaded yet. The first load begins the
 * transaction and waits for its locks, in order. A later one would take locks out of order, so
 * it never waits: it fails with `locked`.
 */
const Problem *tables_load(Connection *connection, Batch *batch, bool is_first);

/* At most one insert, one update and one delete for each table. */
void tables_write(const Batch *batch, Statements *statements);
