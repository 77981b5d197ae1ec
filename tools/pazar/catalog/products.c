#include "tools/pazar/catalog/products.h"

#include "tools/pazar/command.h"
#include "tools/pazar/files.h"

ImportedProduct *product_begun_by(const Row *row)
{
    ImportedProduct *item = imported_product_new();
    item->handle = row->cells[COLUMN_HANDLE];
    item->product = product_new();
    item->product->title = row->cells[COLUMN_TITLE];
    item->title_is_of_sku = true;
    return item;
}

static void add_new(const char ***list, size_t *count, const char *cell, const char *separators)
{
    if (!*cell)
        return;

    for (char **part = list_from(cell, separators); *part; part++) {
        size_t known = 0;
        while (known < *count && !text_equal((*list)[known], *part))
            known++;
        if (known == *count)
            PUSH(*list, *count, *part);
    }
}

static const Problem *add_attributes(Product *product, const CellReader *cells, const Row *row)
{
    Product__AttributesEntry *of_sku = NULL;
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (!*row->cells[OPTION_VALUE(i)])
            continue;
        if (!*row->cells[OPTION_NAME(i)])
            return problem_in_cell(cells, row, OPTION_NAME(i), "");

        if (!of_sku) {
            of_sku = message_new(&product__attributes_entry__descriptor);
            of_sku->key = row->cells[COLUMN_SKU];
            of_sku->value = variant_attributes_new();
            APPEND(product, attributes, of_sku);
        }
        VariantAttributes__ValuesEntry *entry =
            message_new(&variant_attributes__values_entry__descriptor);
        entry->key = row->cells[OPTION_NAME(i)];
        entry->value = row->cells[OPTION_VALUE(i)];
        APPEND(of_sku->value, values, entry);
    }
    return NULL;
}

const Problem *product_add_row(ImportedProduct *item, const CellReader *cells, const Row *row)
{
    Product *product = item->product;
    APPEND(product, skus, row->cells[COLUMN_SKU]);
    if (item->title_is_of_sku && *row->cells[COLUMN_PRODUCT_TITLE]) {
        product->title = row->cells[COLUMN_PRODUCT_TITLE];
        item->title_is_of_sku = false;
    }
    product->description = text_or(product->description, row->cells[COLUMN_DESCRIPTION]);
    product->category = text_or(product->category, row->cells[COLUMN_CATEGORY]);
    product->brand = text_or(product->brand, row->cells[COLUMN_BRAND]);
    add_new(&product->tags, &product->n_tags, row->cells[COLUMN_TAGS], ",");
    add_new(&product->images, &product->n_images, row->cells[COLUMN_IMAGE], " \n");

    if (!product->has_hidden && *row->cells[COLUMN_PUBLISHED]) {
        bool is_published;
        const Problem *problem = cell_flag(cells, row, COLUMN_PUBLISHED, &is_published);
        if (problem)
            return problem;
        product_set_hidden(product, !is_published);
    }
    return add_attributes(product, cells, row);
}
