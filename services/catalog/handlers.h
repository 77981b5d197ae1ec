#pragma once

#include "common/base/settings.h"
#include "common/http/server.h"
#include "common/store/change.h"
#include "proto/catalog_api.pb-c.h"

extern const Setting browse_settings[];

Handler list_products;
Handler get_product;
Handler list_categories;
Handler warm_categories;

Handler put_product;
Handler get_product_for_staff;
Handler list_products_for_staff;
Handler delete_product;
Handler import_products;

Handler get_index_status;
Handler rebuild_index;
Handler check_index;

typedef struct Importing {
    const ProductImport *import;
    ProductImportResult *result;
} Importing;

/* Its input is an Importing. A dry run ends in the problem `dry_run`, which discards it. */
Decision decide_import;
