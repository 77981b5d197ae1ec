/*
 * Hand-written SQL, for queries and read models. State changes go through common/store.
 *
 *     Rows *rows;
 *     problem = sql_run(SQL("SELECT key FROM orders WHERE expires_at < $1", sql_time(now)), &rows);
 *
 * Statements are prepared on first use, so their text must come from a fixed set.
 */
#pragma once

#include "common/base/problem.h"
#include "common/codec/message.h"

typedef struct SqlValue {
    unsigned type;
    bool is_null;
    Bytes bytes;
} SqlValue;

SqlValue sql_text(const char *text); /* NULL is NULL */
SqlValue sql_integer(int64_t number);
SqlValue sql_boolean(bool value);
SqlValue sql_time(Time time); /* a timestamptz; 0 is NULL */
SqlValue sql_bytes(Bytes bytes);
SqlValue sql_texts(const char *const *texts, size_t count);

typedef struct Sql {
    const char *text;
    const SqlValue *values; /* ends with {0} */
} Sql;

#define SQL(text, ...) ((Sql){text, (const SqlValue[]){__VA_ARGS__ __VA_OPT__(, ){0}}})

typedef struct Rows Rows;

/*
 * Runs one statement as its own transaction, and waits. `rows` may be NULL. An outage is a
 * transient problem, after which a write may or may not have happened.
 */
const Problem *sql_run(Sql sql, Rows **rows);

/* Repeats a DELETE that has a LIMIT until it deletes nothing, or the scope's deadline is near. */
const Problem *sql_prune(Sql sql);

size_t rows_count(const Rows *rows);
size_t rows_affected(const Rows *rows);

/* NULL reads as "", 0 or false. Cast a sum to bigint, and a date or uuid to text. */
const char *rows_text(const Rows *rows, size_t row, int column);
int64_t rows_integer(const Rows *rows, size_t row, int column);
bool rows_boolean(const Rows *rows, size_t row, int column);
Time rows_time(const Rows *rows, size_t row, int column);
Bytes rows_bytes(const Rows *rows, size_t row, int column);

/* An aggregate's `state` column. */
void *rows_state(const Rows *rows, size_t row, int column, const MessageType *type);

/* A message whose scalar fields are filled from the columns of the same name. */
void *rows_message(const Rows *rows, size_t row, const MessageType *type);
