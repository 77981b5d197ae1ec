#include "tools/pazar/catalog/shopify.h"

#include <string.h>

#include "common/base/buffer.h"
#include "common/base/slug.h"
#include "tools/pazar/catalog/html.h"
#include "tools/pazar/command.h"

/* The rows of one handle. */
typedef struct Family {
    const Row **rows;
    size_t n_rows;
} Family;

static bool says(const Row *row, Column column, const char *word)
{
    return g_ascii_strcasecmp(row->cells[column], word) == 0;
}

/* Only one row of a product has these cells, and sorting in a spreadsheet may have moved it. */
static const char *shared_cell(const Family *family, Column column)
{
    for (size_t i = 0; i < family->n_rows; i++)
        if (*family->rows[i]->cells[column])
            return family->rows[i]->cells[column];
    return "";
}

static const char *all_images(const Family *family)
{
    Buffer images = {0};
    for (size_t i = 0; i < family->n_rows; i++)
        buffer_add_format(&images, "%s ", family->rows[i]->cells[COLUMN_IMAGE]);
    for (size_t i = 0; i < family->n_rows; i++)
        buffer_add_format(&images, "%s ", family->rows[i]->cells[COLUMN_VARIANT_IMAGE]);
    return buffer_text(&images);
}

static Row shared_row(const Family *family)
{
    Row shared = {0};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        shared.cells[column] = shared_cell(family, column);

    const char *taxonomy = shared.cells[COLUMN_TAXONOMY];
    const char *last_level = strrchr(taxonomy, '>');
    shared.cells[COLUMN_CATEGORY] =
        text_or(shared.cells[COLUMN_CATEGORY],
                last_level ? g_strchug(text_copy(last_level + 1)) : taxonomy);
    shared.cells[COLUMN_DESCRIPTION] = html_to_text(shared.cells[COLUMN_DESCRIPTION]);
    shared.cells[COLUMN_IMAGE] = all_images(family);
    if (*shared.cells[COLUMN_STATUS] && !says(&shared, COLUMN_STATUS, "active"))
        shared.cells[COLUMN_PUBLISHED] = "false";
    return shared;
}

/* A count is kept even where Shopify did not track it, as that cannot oversell. */
static const char *stock_of(const Row *row)
{
    const char *count = row->cells[COLUMN_STOCK];
    bool has_none = *count == '-' || !strpbrk(count, "123456789");
    if (says(row, COLUMN_POLICY, "continue") || says(row, COLUMN_POLICY, "true"))
        return UNLIMITED;
    if (!has_none || (*count && !strpbrk(count, G_CSET_DIGITS)))
        return count;
    return *row->cells[COLUMN_TRACKER] ? "0" : UNLIMITED;
}

/* "Small / Red", or "" for a product that has one variant. */
static const char *take_options(Row *variant, const Row *shared)
{
    Buffer values = {0};
    for (int i = 0; i < OPTION_COUNT; i++) {
        if (says(variant, OPTION_VALUE(i), "Default Title"))
            variant->cells[OPTION_VALUE(i)] = "";
        variant->cells[OPTION_NAME(i)] = shared->cells[OPTION_NAME(i)];
        if (*variant->cells[OPTION_VALUE(i)])
            buffer_add_format(&values, "%s%s", values.length ? " / " : "",
                              variant->cells[OPTION_VALUE(i)]);
    }
    return buffer_text(&values);
}

/* It depends on the variant alone, so that importing again finds the same SKU. */
static const char *made_up_sku(const char *handle, const char *values)
{
    const char *name = text_format("%s %s", handle, values);
    const char *slug = slug_of(name);
    bool loses_meaning = strpbrk(values, "+#*<>%") != NULL;
    return loses_meaning || g_utf8_strlen(slug, -1) > 128 ? slug_with_digest(name) : slug;
}

static const Row *variant_row(const Row *row, const Row *shared, bool is_first)
{
    static const Column of_product[] = {COLUMN_PRODUCT_TITLE, COLUMN_DESCRIPTION, COLUMN_CATEGORY,
                                        COLUMN_BRAND,         COLUMN_TAGS,        COLUMN_IMAGE,
                                        COLUMN_PUBLISHED};
    Row *variant = memcpy(NEW(Row), row, sizeof *row);
    for (size_t i = 0; i < COUNT_OF(of_product); i++)
        variant->cells[of_product[i]] = is_first ? shared->cells[of_product[i]] : "";

    const char *title = shared->cells[COLUMN_PRODUCT_TITLE];
    const char *values = take_options(variant, shared);
    const char *sku = row->cells[COLUMN_SKU];
    variant->cells[COLUMN_TITLE] =
        *values && *title ? text_format("%s - %s", title, values) : title;
    variant->cells[COLUMN_STOCK] = stock_of(row);
    /* Shopify puts an apostrophe before a SKU of digits, to keep its leading zeros. */
    variant->cells[COLUMN_SKU] =
        *sku ? sku + (*sku == '\'') : made_up_sku(row->cells[COLUMN_HANDLE], values);
    return variant;
}

static bool only_adds_image(const Row *row)
{
    return !*row->cells[COLUMN_PRICE] && !*row->cells[COLUMN_SKU] && !*row->cells[OPTION_VALUE(0)];
}

static const Problem *add_variants(Sheet *sheet, const Family *family)
{
    Row shared = shared_row(family);
    size_t before = sheet->n_rows;
    for (size_t i = 0; i < family->n_rows; i++)
        if (!only_adds_image(family->rows[i]))
            APPEND(sheet, rows, variant_row(family->rows[i], &shared, sheet->n_rows == before));

    if (sheet->n_rows == before)
        return problem_in_row(family->rows[0]->number, "No row of \"%s\" has a price.",
                              shared.cells[COLUMN_HANDLE]);
    return NULL;
}

const Problem *shopify_rewrite(Sheet *sheet)
{
    g_autoptr(GHashTable) by_handle = g_hash_table_new(g_str_hash, g_str_equal);
    Family **families = NULL;
    size_t n_families = 0;
    for (size_t i = 0; i < sheet->n_rows; i++) {
        const char *handle = sheet->rows[i]->cells[COLUMN_HANDLE];
        if (!*handle)
            return problem_in_row(sheet->rows[i]->number, "Handle is empty.");

        Family *family = g_hash_table_lookup(by_handle, handle);
        if (!family) {
            family = NEW(Family);
            PUSH(families, n_families, family);
            g_hash_table_insert(by_handle, (void *)handle, family);
        }
        APPEND(family, rows, sheet->rows[i]);
    }

    sheet->rows = NULL;
    sheet->n_rows = 0;
    const Problem *problem = NULL;
    for (size_t i = 0; !problem && i < n_families; i++)
        problem = add_variants(sheet, families[i]);
    return problem;
}
