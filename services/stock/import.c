#include <glib.h>

#include "common/store/store.h"
#include "services/stock/stock.h"

const Problem *import_check(const StockImport *import)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < import->n_items; i++) {
        const StockImportItem *item = import->items[i];
        const char *pointer = text_format("/items/%zu", i);
        if (!g_hash_table_add(seen, (void *)item->sku))
            return problem_in_field(text_format("%s/sku", pointer), "%s comes twice.", item->sku);

        const Problem *problem = setting_check(item->setting, pointer);
        if (problem)
            return problem;
    }
    return NULL;
}

static const Problem *import_item(Change *change, Importing *importing, const StockImportItem *item)
{
    Level *level = change_open(change, &levels, item->sku);
    if (level->revision == 0) {
        importing->result->created++;
    } else if (importing->import->overwrite) {
        importing->result->updated++;
    } else {
        importing->result->skipped++;
        return NULL;
    }
    Level trial = *level;
    return level_set(importing->import->dry_run ? &trial : level, item->sku, item->setting);
}

const Problem *decide_import(Change *change, void *input)
{
    Importing *importing = input;
    importing->result = stock_import_result_new();
    for (size_t i = 0; i < importing->import->n_items; i++) {
        Problem *problem =
            problem_copy(import_item(change, importing, importing->import->items[i]));
        if (problem) {
            problem_add_field(problem, text_format("/items/%zu/on_hand", i), problem->detail);
            return problem;
        }
    }
    return NULL;
}

const Problem *import_levels(Request *request)
{
    Importing importing = {.import = request->input};
    const Problem *problem = import_check(importing.import);
    if (problem)
        return problem;

    problem = store_run(decide_import, &importing);
    return problem ? problem : reply(request, importing.result);
}
