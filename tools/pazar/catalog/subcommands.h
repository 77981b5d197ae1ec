#pragma once

#include "tools/pazar/catalog/goods.h"

typedef struct ImportOptions {
    FileOptions file;
    bool dry_run;
    bool sets_stock;
} ImportOptions;

const Problem *catalog_import(const char *path, ImportOptions options);

/* To standard output if `path` is NULL. */
const Problem *catalog_export(const char *path, bool with_byte_order_mark);

const Problem *catalog_reindex(void);
