#include <stdio.h>

#include "common/codec/decimal.h"
#include "common/csv/csv.h"
#include "common/service/shop.h"
#include "tools/pazar/catalog/admin.h"
#include "tools/pazar/catalog/subcommands.h"
#include "tools/pazar/files.h"
#include "tools/pazar/print.h"

typedef struct Export {
    PriceView **prices;
    size_t n_prices;
    GHashTable *sheets_by_sku;
    GHashTable *levels_by_sku;
    GHashTable *listed_skus;
    const Row **rows;
    size_t n_rows;
} Export;

static const Problem *fetch_page(const char *list, const char *cursor, const MessageType *type,
                                 void *page)
{
    const char *path = text_format("/admin/v1/%s?limit=1000&cursor=%s", list, text_for_url(cursor));
    return admin_call("GET", path, NULL, type, page);
}

static const Problem *fetch_prices(Export *export)
{
    PricePage *page = price_page_new();
    do {
        const Problem *problem =
            fetch_page("prices", page->next_cursor, &price_page__descriptor, &page);
        if (problem)
            return problem;

        for (size_t i = 0; i < page->n_items; i++) {
            PriceView *price = page->items[i];
            APPEND(export, prices, price);
            g_hash_table_insert(export->sheets_by_sku, (void *)price->sku, price->sheet);
        }
    } while (*page->next_cursor);
    return NULL;
}

static const Problem *fetch_levels(Export *export)
{
    StockLevelPage *page = stock_level_page_new();
    do {
        const Problem *problem =
            fetch_page("stock", page->next_cursor, &stock_level_page__descriptor, &page);
        if (problem)
            return problem;

        for (size_t i = 0; i < page->n_items; i++)
            g_hash_table_insert(export->levels_by_sku, (void *)page->items[i]->sku, page->items[i]);
    } while (*page->next_cursor);
    return NULL;
}

/* NULL if the SKU has no price. */
static Row *add_sku_row(Export *export, const char *sku, const char *handle)
{
    const PriceSheet *sheet = g_hash_table_lookup(export->sheets_by_sku, sku);
    const StockLevel *level = g_hash_table_lookup(export->levels_by_sku, sku);
    if (!sheet)
        return NULL;

    Row *row = NEW(Row);
    row->cells[COLUMN_SKU] = sku;
    row->cells[COLUMN_HANDLE] = handle;
    row->cells[COLUMN_TITLE] = text_or(sheet->title, sku);
    row->cells[COLUMN_PRICE] = shop_format_amount(sheet->price);
    row->cells[COLUMN_TAX_RATE] = decimal_format(sheet->tax_rate, 4);
    row->cells[COLUMN_WEIGHT] = decimal_format(sheet->weight_grams, 0);
    row->cells[COLUMN_STOCK] =
        level && !level->tracked ? UNLIMITED : decimal_format(level ? level->on_hand : 0, 0);
    APPEND(export, rows, row);
    return row;
}

static const char *joined(const char **parts, size_t count, const char *separator)
{
    Buffer text = {0};
    for (size_t i = 0; i < count; i++)
        buffer_add_format(&text, "%s%s", i ? separator : "", parts[i]);
    return buffer_text(&text);
}

static void describe_product(Row *row, const Product *product)
{
    row->cells[COLUMN_PRODUCT_TITLE] = product->title;
    row->cells[COLUMN_DESCRIPTION] = product->description;
    row->cells[COLUMN_CATEGORY] = product->category;
    row->cells[COLUMN_BRAND] = product->brand;
    row->cells[COLUMN_TAGS] = joined(product->tags, product->n_tags, ", ");
    row->cells[COLUMN_IMAGE] = joined(product->images, product->n_images, " ");
    row->cells[COLUMN_PUBLISHED] = product->hidden ? "false" : "true";
}

static void describe_variant(Row *row, const Product *product)
{
    for (size_t i = 0; i < product->n_attributes; i++) {
        if (!text_equal(product->attributes[i]->key, row->cells[COLUMN_SKU]))
            continue;

        const VariantAttributes *attributes = product->attributes[i]->value;
        for (size_t option = 0; option < MIN(attributes->n_values, OPTION_COUNT); option++) {
            row->cells[OPTION_NAME(option)] = attributes->values[option]->key;
            row->cells[OPTION_VALUE(option)] = attributes->values[option]->value;
        }
    }
}

static void add_product_rows(Export *export, const StaffProduct *item)
{
    size_t before = export->n_rows;
    for (size_t i = 0; i < item->product->n_skus; i++) {
        const char *sku = item->product->skus[i];
        Row *row = add_sku_row(export, sku, item->handle);
        if (!row) {
            print_progress("%s of %s has no price, and is left out.", sku, item->handle);
            continue;
        }
        if (export->n_rows == before + 1)
            describe_product(row, item->product);
        describe_variant(row, item->product);
        g_hash_table_add(export->listed_skus, (void *)sku);
    }
}

static const Problem *fetch_products(Export *export)
{
    StaffProductPage *page = staff_product_page_new();
    do {
        const Problem *problem =
            fetch_page("products", page->next_cursor, &staff_product_page__descriptor, &page);
        if (problem)
            return problem;

        for (size_t i = 0; i < page->n_items; i++)
            add_product_rows(export, page->items[i]);
    } while (*page->next_cursor);
    return NULL;
}

static const char *as_csv(const Export *export, bool with_byte_order_mark)
{
    CsvWriter writer = {0};
    buffer_add_text(&writer.output, with_byte_order_mark ? "\uFEFF" : "");
    for (Column column = 0; column < COLUMN_STATUS; column++)
        csv_add_text(&writer, column_name(column));
    csv_end_row(&writer);

    for (size_t i = 0; i < export->n_rows; i++) {
        for (Column column = 0; column < COLUMN_STATUS; column++)
            csv_add_text(&writer, text_or(export->rows[i]->cells[column], ""));
        csv_end_row(&writer);
    }
    return buffer_text(&writer.output);
}

static const char *as_json(const Export *export)
{
    json_t *rows = json_array();
    for (size_t i = 0; i < export->n_rows; i++) {
        json_t *row = json_object();
        for (Column column = 0; column < COLUMN_STATUS; column++)
            json_object_set_new(row, column_name(column),
                                json_string(text_or(export->rows[i]->cells[column], "")));
        json_array_append_new(rows, row);
    }
    return text_format("%s\n", text_from(json_bytes(rows)));
}

const Problem *catalog_export(const char *path, bool with_byte_order_mark)
{
    g_autoptr(GHashTable) sheets = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) levels = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) listed = g_hash_table_new(g_str_hash, g_str_equal);
    Export export = {.sheets_by_sku = sheets, .levels_by_sku = levels, .listed_skus = listed};
    const Problem *problem = fetch_prices(&export);
    if (!problem)
        problem = fetch_levels(&export);
    if (!problem && stack_runs("catalog"))
        problem = fetch_products(&export);
    if (problem)
        return problem;

    for (size_t i = 0; i < export.n_prices; i++)
        if (!g_hash_table_contains(listed, export.prices[i]->sku))
            add_sku_row(&export, export.prices[i]->sku, NO_PRODUCT);

    const char *text = json_wanted ? as_json(&export) : as_csv(&export, with_byte_order_mark);
    if (path)
        return file_write(path, text, NULL);
    return fputs(text, stdout) < 0 || fflush(stdout) ? problem_failed("Cannot write the export.")
                                                     : NULL;
}
