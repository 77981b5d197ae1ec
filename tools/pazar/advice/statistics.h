#pragma once

#include "tools/pazar/advice/advice.h"

typedef struct Queries {
    QueryUse *items;
    size_t n_items;
} Queries;

/* What the home's services have run on their tables, the most-run first. */
const Problem *statistics_read(Queries *queries);
