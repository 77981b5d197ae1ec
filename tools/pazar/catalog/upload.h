/* Sends goods to pricing, stock and catalog, in chunks that do not hold up checkouts. */
#pragma once

#include "tools/pazar/catalog/goods.h"

typedef struct Upload {
    const Goods *goods;
    bool sets_stock;
    bool dry_run;

    int64_t prices_changed;
    int64_t stock_created;
    int64_t stock_set;
    int64_t products_created;
    int64_t products_updated;
    /* Of each SKU's price rule. */
    int64_t *versions;
} Upload;

/* A refusal names the row. */
const Problem *upload_send(Upload *upload);

/* These wait for the events of an upload, for two minutes and longer for a large one. */
const Problem *upload_wait_for_checkout(Upload *upload);
const Problem *upload_wait_for_search(Upload *upload);
