#include "tools/pazar/catalog/header.h"

#include <string.h>

#include "common/base/slug.h"
#include "tools/pazar/command.h"
#include "tools/pazar/files.h"

enum {
    MAX_TITLE_LINES = 50
};

/* Shopify has had two sets of names. They are given as slugs. */
static const struct {
    const char *ours;
    const char *shopify;
} spellings[COLUMN_COUNT] = {
    [COLUMN_SKU] = {"sku", "variant-sku sku"},
    [COLUMN_TITLE] = {"title", ""},
    [COLUMN_PRICE] = {"price", "variant-price price"},
    [COLUMN_STOCK] = {"stock", "variant-inventory-qty inventory-quantity"},
    [COLUMN_HANDLE] = {"handle", "handle url-handle"},
    [COLUMN_DESCRIPTION] = {"description", "body-html description"},
    [COLUMN_CATEGORY] = {"category", "type"},
    [COLUMN_TAX_RATE] = {"tax_rate", "tax-rate"},
    [COLUMN_WEIGHT] = {"weight_grams", "variant-grams weight-value-grams"},
    [COLUMN_IMAGE] = {"image", "image-src product-image-url"},
    [COLUMN_PRODUCT_TITLE] = {"product_title", "title"},
    [COLUMN_BRAND] = {"brand", "vendor"},
    [COLUMN_TAGS] = {"tags", "tags"},
    [COLUMN_PUBLISHED] = {"published", "published published-on-online-store"},
    [COLUMN_OPTION1_NAME] = {"option1_name", "option1-name"},
    [COLUMN_OPTION1_VALUE] = {"option1_value", "option1-value"},
    [COLUMN_OPTION2_NAME] = {"option2_name", "option2-name"},
    [COLUMN_OPTION2_VALUE] = {"option2_value", "option2-value"},
    [COLUMN_OPTION3_NAME] = {"option3_name", "option3-name"},
    [COLUMN_OPTION3_VALUE] = {"option3_value", "option3-value"},
    [COLUMN_STATUS] = {"", "status"},
    [COLUMN_TRACKER] = {"", "variant-inventory-tracker inventory-tracker"},
    [COLUMN_POLICY] = {"", "variant-inventory-policy continue-selling-when-out-of-stock"},
    [COLUMN_TAXONOMY] = {"", "product-category"},
    [COLUMN_VARIANT_IMAGE] = {"", "variant-image variant-image-url"},
};

const char *column_name(Column column)
{
    return spellings[column].ours;
}

static Column column_named(const char *name, bool is_shopify)
{
    const char *slug = slug_of(name);
    for (Column column = 0; *slug && column < COLUMN_COUNT; column++) {
        if (is_shopify ? list_has(list_from(spellings[column].shopify, " "), slug)
                       : text_equal(slug_of(spellings[column].ours), slug))
            return column;
    }
    return COLUMN_COUNT;
}

static bool is_shopify_header(CsvRow names)
{
    char *const signs[] = {"variant-price", "variant-sku", "body-html", "url-handle", NULL};
    for (size_t i = 0; i < names.count; i++)
        if (list_has(signs, slug_of(names.cells[i])))
            return true;
    return false;
}

static size_t count_known(CsvRow names)
{
    bool is_shopify = is_shopify_header(names);
    size_t known = 0;
    for (size_t i = 0; i < names.count; i++)
        known += column_named(names.cells[i], is_shopify) != COLUMN_COUNT;
    return known;
}

/* Each line is tried alone, as a title above the header need not be good CSV. */
static bool find_names(const char *text, CsvReader *best, CsvRow *names)
{
    size_t most_known = 1;
    for (size_t number = 1; *text && number <= MAX_TITLE_LINES && most_known < 4; number++) {
        const char *line = text_from((Bytes){text, strcspn(text, "\r\n")});
        text += strlen(line);
        text += *text == '\r';
        text += *text == '\n';
        for (const char *separator = ",;\t|"; *separator; separator++) {
            CsvRow row;
            size_t known = csv_read(&(CsvReader){line, *separator, 0}, &row) ? 0 : count_known(row);
            if (known > most_known) {
                most_known = known;
                *best = (CsvReader){text, *separator, number};
                *names = row;
            }
        }
    }
    return most_known > 1;
}

static const Problem *check_required(const Sheet *sheet, size_t row)
{
    const char *const *has = sheet->headings;
    if (sheet->is_shopify &&
        !(has[COLUMN_HANDLE] && has[COLUMN_PRODUCT_TITLE] && has[COLUMN_PRICE]))
        return problem_in_row(row, "A Shopify export needs Handle, Title and Variant Price.");

    for (Column column = 0; !sheet->is_shopify && column <= COLUMN_STOCK; column++)
        if (!has[column])
            return problem_in_row(row, "The header has no column \"%s\".", column_name(column));
    return NULL;
}

const Problem *header_find(const char *text, CsvReader *reader, Header *header, Sheet *sheet)
{
    if (!find_names(text, reader, &header->names))
        return problem_in_row(1, "There is no header. The file needs the columns sku, title, "
                                 "price and stock, or those of Shopify's product export.");

    sheet->is_shopify = is_shopify_header(header->names);
    header->columns = NEW_ARRAY(Column, header->names.count);
    for (size_t i = 0; i < header->names.count; i++) {
        const char *name = g_strstrip(text_copy(header->names.cells[i]));
        Column column = header->columns[i] = column_named(name, sheet->is_shopify);
        if (column != COLUMN_COUNT && sheet->headings[column])
            return problem_in_row(reader->row, "The header has the column \"%s\" twice.", name);

        if (column != COLUMN_COUNT)
            sheet->headings[column] = name;
        else if (*name)
            APPEND(sheet, unknown_headings, name);
    }
    return check_required(sheet, reader->row);
}
