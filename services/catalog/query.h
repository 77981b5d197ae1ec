/* A buyer's query in OpenSearch's language. It is pure. */
#pragma once

#include <jansson.h>

#include "common/base/clock.h"
#include "common/base/problem.h"
#include "proto/catalog_api.pb-c.h"

typedef struct Search {
    const ProductQuery *query;
    Time now;
    bool forgives_typos;
    /* The sort values of the last hit on the page before, or NULL. */
    json_t *after;
} Search;

/* Fills in the defaults and folds the text, so that queries that mean the same are the same. */
void query_normalize(ProductQuery *query);

/* Refuses a cursor that no page of such a query gave. */
const Problem *search_begin(const ProductQuery *query, Time now, Search *search);

/* It asks for one hit more than the limit, which tells whether there is another page. */
json_t *search_body(const Search *search);

const char *search_cursor(const Search *search, json_t *sort_values);
