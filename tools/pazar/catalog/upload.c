#include "tools/pazar/catalog/upload.h"

#include <stdlib.h>
#include <string.h>

#include "common/price/keys.h"
#include "common/runtime/task.h"
#include "tools/pazar/catalog/admin.h"

enum {
    CHUNK_SIZE = 1000,
    PRODUCT_CHUNK_SIZE = 500
};

typedef struct Chunk {
    size_t first;
    size_t count;
} Chunk;

typedef const Problem *Step(Upload *upload, Chunk chunk);

static const Problem *in_chunks(const char *activity, Step *step, Upload *upload, size_t total,
                                size_t size)
{
    const Problem *problem = NULL;
    for (size_t done = 0; !problem && done < total; done += size) {
        Scope scope;
        scope_enter(&scope);
        progress_show(upload->dry_run ? "Checking" : activity, done, total);
        problem = step(upload, (Chunk){done, MIN(size, total - done)});
        Scope *inner = scope_switch(scope.outer);
        problem = problem_copy(problem);
        scope_switch(inner);
        scope_leave(&scope);
    }
    progress_clear();
    return problem;
}

static const Problem *name_row(const Problem *problem, const Row **rows, Chunk chunk)
{
    if (!problem->n_errors || !g_str_has_prefix(problem->errors->pointer, "/items/"))
        return problem;

    char *field;
    size_t index = strtoul(problem->errors->pointer + strlen("/items/"), &field, 10);
    if (index >= chunk.count)
        return problem;
    return problem_in_row(rows[chunk.first + index]->number, "%s: %s", field + (*field == '/'),
                          problem->errors->detail);
}

static const Problem *send_prices(Upload *upload, Chunk chunk)
{
    PriceImport *import = price_import_new();
    import->items = upload->goods->prices + chunk.first;
    import->n_items = chunk.count;
    import->dry_run = upload->dry_run;

    RulesWritten *written;
    const Problem *problem = admin_call("POST", "/admin/v1/imports/prices", import,
                                        &rules_written__descriptor, &written);
    if (problem)
        return name_row(problem, upload->goods->sku_rows, chunk);

    upload->prices_changed += written->changed;
    for (size_t i = 0; i < MIN(chunk.count, written->n_rules); i++)
        upload->versions[chunk.first + i] = written->rules[i]->version;
    return NULL;
}

static const Problem *send_stock(Upload *upload, Chunk chunk)
{
    StockImport *import = stock_import_new();
    import->items = upload->goods->levels + chunk.first;
    import->n_items = chunk.count;
    import->overwrite = upload->sets_stock;
    import->dry_run = upload->dry_run;

    StockImportResult *result;
    const Problem *problem = admin_call("POST", "/admin/v1/imports/stock", import,
                                        &stock_import_result__descriptor, &result);
    if (problem)
        return name_row(problem, upload->goods->sku_rows, chunk);

    upload->stock_created += result->created;
    upload->stock_set += result->updated;
    return NULL;
}

static const Problem *send_products(Upload *upload, Chunk chunk)
{
    ProductImport *import = product_import_new();
    import->items = upload->goods->products + chunk.first;
    import->n_items = chunk.count;
    import->dry_run = upload->dry_run;

    ProductImportResult *result;
    const Problem *problem = admin_call("POST", "/admin/v1/imports/products", import,
                                        &product_import_result__descriptor, &result);
    if (problem)
        return name_row(problem, upload->goods->product_rows, chunk);

    upload->products_created += result->created;
    upload->products_updated += result->updated;
    return NULL;
}

/* Products go last, so that most are indexed once, with their price and stock. */
const Problem *upload_send(Upload *upload)
{
    const Goods *goods = upload->goods;
    upload->versions = NEW_ARRAY(int64_t, goods->n_skus);
    const Problem *problem = in_chunks("Prices", send_prices, upload, goods->n_skus, CHUNK_SIZE);
    if (!problem)
        problem = in_chunks("Stock", send_stock, upload, goods->n_skus, CHUNK_SIZE);
    if (!problem && stack_runs("catalog"))
        problem =
            in_chunks("Products", send_products, upload, goods->n_products, PRODUCT_CHUNK_SIZE);
    return problem;
}

/* Order and catalog are asked the same way, and answer the same way. */
static const Problem *wait_for_rules(const char *path, const Upload *upload, Chunk chunk)
{
    SearchIndexCheck *check = search_index_check_new();
    for (size_t i = chunk.first; i < chunk.first + chunk.count; i++) {
        RuleStamp *stamp = rule_stamp_new();
        stamp->key = sku_key(upload->goods->prices[i]->sku);
        stamp->version = upload->versions[i];
        APPEND(check, rules, stamp);
    }

    /* Events are not handled in the file's order, so any chunk may be the last to arrive. */
    Deadline deadline = deadline_in(2 * MINUTES + 10 * (int64_t)upload->goods->n_skus);
    for (int64_t pause = 20;; pause = MIN(2 * pause, 250)) {
        SearchIndexBacklog *backlog;
        const Problem *problem =
            admin_call("POST", path, check, &search_index_backlog__descriptor, &backlog);
        if (problem || backlog->missing == 0)
            return problem;
        if (!deadline_left(deadline))
            return problem_failed("Their events have not arrived; see `pazar status`.");
        task_sleep(pause);
    }
}

static const Problem *wait_for_order(Upload *upload, Chunk chunk)
{
    return wait_for_rules("/admin/v1/order-rules/check", upload, chunk);
}

static const Problem *wait_for_catalog(Upload *upload, Chunk chunk)
{
    return wait_for_rules("/admin/v1/search-index/check", upload, chunk);
}

const Problem *upload_wait_for_checkout(Upload *upload)
{
    size_t total = stack_runs("order") ? upload->goods->n_skus : 0;
    return in_chunks("Waiting for checkout", wait_for_order, upload, total, CHUNK_SIZE);
}

const Problem *upload_wait_for_search(Upload *upload)
{
    size_t total = stack_runs("catalog") ? upload->goods->n_skus : 0;
    return in_chunks("Waiting for search", wait_for_catalog, upload, total, CHUNK_SIZE);
}
