/* The shop's goods, as buyers would ask for them. */
#pragma once

#include <jansson.h>

#include "common/base/problem.h"

typedef struct Ware {
    const char *sku;
    bool is_hot;
    /* The paths that quote its variants, of which there is at least one. */
    const char **quotes;
    size_t n_quotes;
    /* The first variant, and another quantity that it may have. */
    json_t *line;
    json_int_t other_quantity;
} Ware;

/* The hot ones come first. */
typedef struct Wares {
    Ware *items;
    size_t n_items;
    size_t n_hot;
} Wares;

/* With `skus` NULL, those of running and coming campaigns are hot, and then the shop's first. */
const Problem *wares_find(char **skus, Wares *wares);
