/* What operators and imports ask about the index. */
#include <glib.h>
#include <string.h>

#include "common/price/keys.h"
#include "common/store/store.h"
#include "services/catalog/handlers.h"
#include "services/catalog/indexer.h"
#include "services/catalog/opensearch.h"

const Problem *get_index_status(Request *request)
{
    Rows *counts;
    SearchIndex *index = NULL;
    const Problem *problem = store_read(&search_indices, THE_INDEX, (void *)&index, NULL);
    if (!problem)
        problem = sql_run(SQL("SELECT count(*) FILTER (WHERE unindexed) AS pending,"
                              "       count(*) FILTER (WHERE NOT deleted) AS products"
                              "  FROM listings"),
                          &counts);
    if (problem)
        return problem;

    Indices actual;
    SearchIndexStatus *status = rows_message(counts, 0, &search_index_status__descriptor);
    status->reachable = !indices_read(&actual);
    status->index = actual.live;
    status->rebuilding = !index || index->wants_rebuild || *index->building ||
                         (status->reachable && !text_equal(index->live, actual.live));
    status->copied = index && !index->wants_rebuild ? MIN(index->copied, status->products) : 0;
    return reply(request, status);
}

static const Problem *decide_rebuild(Change *change, void *)
{
    SearchIndex *index = change_open(change, &search_indices, THE_INDEX);
    index->wants_rebuild = true;
    indexer_wake(change);
    return NULL;
}

const Problem *rebuild_index(Request *request)
{
    const Problem *problem = store_run(decide_rebuild, NULL);
    return problem ? problem : get_index_status(request);
}

static const Problem *select_offers(const SearchIndexCheck *check, Rows **rows)
{
    const char **skus = NEW_ARRAY(const char *, check->n_rules);
    for (size_t i = 0; i < check->n_rules; i++) {
        if (!g_str_has_prefix(check->rules[i]->key, SKU_KEY_PREFIX))
            return problem_in_field(text_format("/rules/%zu/key", i), "Must be a SKU's rule.");
        skus[i] = check->rules[i]->key + strlen(SKU_KEY_PREFIX);
    }
    return sql_run(SQL("SELECT wanted.position - 1, state"
                       "  FROM unnest($1) WITH ORDINALITY wanted (key, position)"
                       "  JOIN offers USING (key)",
                       sql_texts(skus, check->n_rules)),
                   rows);
}

const Problem *check_index(Request *request)
{
    const SearchIndexCheck *check = request->input;
    Indices actual;
    Rows *rows = NULL;
    const Problem *problem = indices_read(&actual);
    if (!problem)
        problem = select_offers(check, &rows);
    if (problem)
        return problem;

    SearchIndexBacklog *backlog = search_index_backlog_new();
    backlog->missing = (int64_t)(check->n_rules - rows_count(rows));
    const char **handles = NULL;
    size_t n_handles = 0;
    for (size_t row = 0; row < rows_count(rows); row++) {
        const SkuOffer *offer = rows_state(rows, row, 1, &sku_offer__descriptor);
        const RuleStamp *wanted = check->rules[rows_integer(rows, row, 0)];
        bool has_arrived = offer->price_version >= wanted->version && offer->stock_version > 0;
        backlog->missing += !has_arrived;
        for (size_t i = 0; has_arrived && i < offer->n_handles; i++)
            PUSH(handles, n_handles, offer->handles[i]);
    }

    problem = sql_run(SQL("SELECT count(*) FROM listings WHERE unindexed AND key = ANY($1)",
                          sql_texts(handles, n_handles)),
                      &rows);
    if (problem)
        return problem;

    backlog->missing += rows_integer(rows, 0, 0);
    return reply(request, backlog);
}
