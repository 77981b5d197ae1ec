#include "common/store/batch.h"

#include <string.h>

static guint hash_row(const void *pointer)
{
    const Row *row = pointer;
    return g_str_hash(row->key) ^ g_direct_hash(row->aggregate);
}

static gboolean is_same_row(const void *left_pointer, const void *right_pointer)
{
    const Row *left = left_pointer;
    const Row *right = right_pointer;
    return left->aggregate == right->aggregate && strcmp(left->key, right->key) == 0;
}

static void free_list(void *list)
{
    g_ptr_array_unref(list);
}

static void free_table(void *table)
{
    g_hash_table_unref(table);
}

Batch *batch_new(Time now)
{
    Batch *batch = NEW(Batch);
    batch->now = now;
    batch->rows = scope_own(g_hash_table_new(hash_row, is_same_row), free_table);
    batch->publications = scope_own(g_ptr_array_new(), free_list);
    batch->job_requests = scope_own(g_ptr_array_new(), free_list);
    batch->statements = scope_own(g_ptr_array_new(), free_list);
    batch->undo_log = scope_own(g_ptr_array_new(), free_list);
    return batch;
}

Row *batch_row(Batch *batch, const Aggregate *aggregate, const char *key)
{
    Row *row = g_hash_table_lookup(batch->rows, &(Row){.aggregate = aggregate, .key = key});
    if (!row) {
        row = NEW(Row);
        row->aggregate = aggregate;
        row->key = text_copy(key);
        g_hash_table_add(batch->rows, row);
    }
    return row;
}

static int compare_rows(const void *left_pointer, const void *right_pointer)
{
    const Row *left = left_pointer;
    const Row *right = right_pointer;
    if (left->aggregate != right->aggregate)
        return strcmp(left->aggregate->table, right->aggregate->table);
    return strcmp(left->key, right->key);
}

GPtrArray *batch_sorted_rows(const Batch *batch)
{
    GPtrArray *rows = scope_own(g_hash_table_get_keys_as_ptr_array(batch->rows), free_list);
    g_ptr_array_sort_values(rows, compare_rows);
    return rows;
}
