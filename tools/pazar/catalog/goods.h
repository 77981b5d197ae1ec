/* What a catalog file asks for, checked, in the messages that the services take. */
#pragma once

#include "proto/catalog_api.pb-c.h"
#include "proto/stock_api.pb-c.h"
#include "tools/pazar/catalog/sheet.h"

typedef struct Goods {
    /* One of each for every SKU, with the row that it came from. */
    ImportedPrice **prices;
    StockImportItem **levels;
    const Row **sku_rows;
    size_t n_skus;
    ImportedProduct **products;
    const Row **product_rows;
    size_t n_products;
    /* What the merchant should know, though it stops nothing. */
    const char **notes;
    size_t n_notes;
} Goods;

typedef struct FileOptions {
    const char *encoding; /* may be NULL */
    char decimal_mark;    /* may be '\0' */
} FileOptions;

/* Prices are read in the currency of `shop`. The problem names every bad row, up to twenty. */
const Problem *goods_read(Bytes file, FileOptions options, Goods *goods);
