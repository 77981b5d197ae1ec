/* A catalog file as a spreadsheet shows it: rows of text under the columns that we know. */
#pragma once

#include "common/base/problem.h"

/* The export writes those before COLUMN_STATUS, in this order. The rest are Shopify's. */
typedef enum Column {
    COLUMN_SKU,
    COLUMN_TITLE,
    COLUMN_PRICE,
    COLUMN_STOCK,
    COLUMN_HANDLE,
    COLUMN_DESCRIPTION,
    COLUMN_CATEGORY,
    COLUMN_TAX_RATE,
    COLUMN_WEIGHT,
    COLUMN_IMAGE,
    COLUMN_PRODUCT_TITLE,
    COLUMN_BRAND,
    COLUMN_TAGS,
    COLUMN_PUBLISHED,
    COLUMN_OPTION1_NAME,
    COLUMN_OPTION1_VALUE,
    COLUMN_OPTION2_NAME,
    COLUMN_OPTION2_VALUE,
    COLUMN_OPTION3_NAME,
    COLUMN_OPTION3_VALUE,
    COLUMN_STATUS,
    COLUMN_TRACKER,
    COLUMN_POLICY,
    COLUMN_TAXONOMY,
    COLUMN_VARIANT_IMAGE,
    COLUMN_COUNT,
} Column;

enum {
    OPTION_COUNT = 3
};

#define OPTION_NAME(index) (COLUMN_OPTION1_NAME + 2 * (index))
#define OPTION_VALUE(index) (COLUMN_OPTION1_VALUE + 2 * (index))

/* The stock of goods made to order, and the handle of a SKU that no product lists. */
#define UNLIMITED "unlimited"
#define NO_PRODUCT "(none)"

typedef struct Row {
    size_t number;
    /* Trimmed, and "" in a column that the file lacks. */
    const char *cells[COLUMN_COUNT];
} Row;

typedef struct Sheet {
    bool is_shopify;
    /* As the file spells them. NULL for a column that it lacks. */
    const char *headings[COLUMN_COUNT];
    const char **unknown_headings;
    size_t n_unknown_headings;
    /* Without the empty ones. */
    const Row **rows;
    size_t n_rows;
} Sheet;

/* `encoding` may be NULL, for UTF-8 or whatever a byte order mark says. */
const Problem *sheet_read(Bytes file, const char *encoding, Sheet *sheet);

/* The column's name in our own form of the file. */
const char *column_name(Column column);

const Problem *problem_in_row(size_t row, const char *format, ...) PRINTF_LIKE(2);
