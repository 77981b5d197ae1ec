/* Data goes to standard output; progress and problems go to standard error. */
#pragma once

#include <glib.h>
#include <jansson.h>

#include "common/base/problem.h"

/* Whether --json was given. */
extern gboolean json_wanted;

Bytes json_bytes(const json_t *value);

/* A member as text: a string as it is, "" for none or null, and anything else as JSON. */
const char *json_text(const json_t *object, const char *key);

void print_json(const json_t *value);
void print_progress(const char *format, ...) PRINTF_LIKE(1);
void print_problem(const Problem *problem);

/* One line of data, in which control characters are shown as spaces. */
void print_line(const char *format, ...) PRINTF_LIKE(1);

/* Rows whose columns are lined up. Start with {0}. */
typedef struct Table {
    const char ***rows;
    size_t n_rows;
} Table;

/* `cells` ends with NULL. */
void table_add(Table *table, const char *const *cells);
#define TABLE_ROW(table, ...) table_add((table), (const char *const[]){__VA_ARGS__, NULL})

/* Control characters are shown as spaces, so that a buyer's text cannot drive the terminal. */
void print_table(const Table *table);
