#pragma once

#include "tools/pazar/catalog/sheet.h"

/*
 * Rewrites the rows of Shopify's product export as our own: one for each variant, with a SKU, a
 * title and a stock, and with all of the product's images on its first.
 */
const Problem *shopify_rewrite(Sheet *sheet);
