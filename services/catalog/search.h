/* Reads the index. */
#pragma once

#include "common/base/problem.h"
#include "services/catalog/state.pb-c.h"

/* Fills in the page's displays and frame, and may lower its `valid_until`. */
const Problem *search_products(const ProductQuery *query, CachedPage *page);

/* Gives the page one display, or none. */
const Problem *search_product(const char *handle, CachedPage *page);

const Problem *search_categories(CategoryPage *categories);
