/* An array parameter, which lets one statement write many rows through unnest. */
#pragma once

#include "common/base/buffer.h"
#include "common/sql/sql.h"

/* Start with {0}. */
typedef struct SqlArray {
    unsigned item_type;
    size_t count;
    Buffer encoded;
} SqlArray;

/* All items have one type. An array that stays empty is one of text. */
void sql_array_add(SqlArray *array, SqlValue item);
SqlValue sql_array(SqlArray *array);

/* The rows of a statement whose parameters are one array per column. */
typedef struct SqlTable {
    SqlArray *columns;
    size_t width;
    size_t height;
} SqlTable;

void sql_table_add(SqlTable *table, const SqlValue *row, size_t width);
Sql sql_table(const char *text, SqlTable *table);
