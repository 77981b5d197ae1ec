#include "services/catalog/batch.h"

#include "proto/catalog_events.pb-c.h"
#include "services/catalog/document.h"
#include "services/catalog/indexer.h"
#include "services/catalog/listing.h"
#include "services/catalog/opensearch.h"
#include "services/catalog/pages.h"

enum {
    MAX_LISTINGS = 1000,
    MAX_SKUS = 5000,
    MAX_BULK_BYTES = 8 << 20,
};

static const Problem *read_offers(const char **skus, size_t count, GHashTable *by_sku)
{
    Rows *rows;
    const Problem *problem = sql_run(SQL("SELECT key, state FROM unnest($1) wanted (key)"
                                         "  JOIN offers USING (key)",
                                         sql_texts(skus, count)),
                                     &rows);
    for (size_t row = 0; !problem && row < rows_count(rows); row++)
        g_hash_table_insert(by_sku, (void *)rows_text(rows, row, 0),
                            rows_state(rows, row, 1, &sku_offer__descriptor));
    return problem;
}

/* The offers are read last, so a document is never older than the revision that it carries. */
static const Problem *fill(IndexBatch *batch, Sql select_listings)
{
    *batch = (IndexBatch){0};
    Rows *rows;
    const Problem *problem = sql_run(select_listings, &rows);
    if (problem || rows_count(rows) == 0)
        return problem;

    const char **skus = NULL;
    size_t n_skus = 0;
    size_t n_read = 0;
    while (n_read < rows_count(rows) && n_skus < MAX_SKUS) {
        Listing *listing = rows_state(rows, n_read, 1, &listing__descriptor);
        PUSH(batch->listings, n_read, listing);
        for (size_t i = 0; listing->product && i < listing->product->n_skus; i++)
            PUSH(skus, n_skus, listing->product->skus[i]);
    }

    g_autoptr(GHashTable) by_sku = g_hash_table_new(g_str_hash, g_str_equal);
    problem = read_offers(skus, n_skus, by_sku);
    while (!problem && batch->count < n_read && batch->bulk.length < MAX_BULK_BYTES) {
        const char *handle = rows_text(rows, batch->count, 0);
        const Listing *listing = batch->listings[batch->count];
        bulk_add(&batch->bulk, document_of(handle, listing, by_sku, time_now()), listing->revision);
        PUSH(batch->handles, batch->count, handle);
    }
    return problem;
}

const Problem *batch_of_unindexed(IndexBatch *batch)
{
    return fill(batch, SQL("SELECT key, state FROM listings WHERE unindexed ORDER BY key LIMIT $1",
                           sql_integer(MAX_LISTINGS)));
}

const Problem *batch_after(const char *handle, IndexBatch *batch)
{
    return fill(batch, SQL("SELECT key, state FROM listings WHERE key > $1 ORDER BY key LIMIT $2",
                           sql_text(handle), sql_integer(MAX_LISTINGS)));
}

static ProductChanged *changed_event(const char *handle, const Listing *listing)
{
    ProductChanged *event = product_changed_new();
    event->handle = handle;
    event->version = listing->revision;
    event->product = listing->product;
    event->categories = listing->categories;
    event->n_categories = listing->n_categories;
    return event;
}

const Problem *decide_indexed(Change *change, void *input)
{
    const IndexBatch *batch = input;
    for (size_t i = 0; i < batch->count; i++) {
        Listing *listing = change_get(change, &listings, batch->handles[i]);
        if (!listing || !listing->unindexed)
            continue;

        change_publish(change, PRODUCTS_TOPIC, batch->handles[i],
                       changed_event(batch->handles[i], batch->listings[i]));
        if (listing->revision == batch->listings[i]->revision) {
            listing->unindexed = false;
            listing->n_categories = 0;
        }
    }
    indexer_wake(change);
    return NULL;
}
