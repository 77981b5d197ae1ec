/* The rows that share a handle make one product. Each of its cells may be on any of them. */
#pragma once

#include "proto/catalog_api.pb-c.h"
#include "tools/pazar/catalog/cells.h"

/* It is empty until the row is added to it. */
ImportedProduct *product_begun_by(const Row *row);

const Problem *product_add_row(ImportedProduct *item, const CellReader *cells, const Row *row);
