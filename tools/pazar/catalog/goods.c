#include "tools/pazar/catalog/goods.h"

#include <string.h>

#include "common/codec/codec.h"
#include "common/service/shop.h"
#include "tools/pazar/catalog/products.h"
#include "tools/pazar/catalog/shopify.h"
#include "tools/pazar/command.h"

enum {
    MAX_FAULTS_SHOWN = 20
};

typedef struct Reading {
    CellReader cells;
    Goods *goods;
    GHashTable *rows_by_sku;
    GHashTable *products_by_handle;
} Reading;

static const Problem *check_in_row(const Row *row, const void *message)
{
    const Problem *problem = codec_check(message);
    if (!problem || !problem->n_errors)
        return problem;
    return problem_in_row(row->number, "%s: %s", problem->errors->pointer + 1,
                          problem->errors->detail);
}

/* A spreadsheet turns a long barcode into 8.69E+12, and its digits are gone. */
static bool is_rounded_number(const char *text)
{
    return strstr(text, "E+") && g_regex_match_simple("^\\d([.,]\\d+)?E\\+\\d+$", text, 0, 0);
}

static const Problem *read_price(CellReader *cells, const Row *row, ImportedPrice *price)
{
    price->sku = row->cells[COLUMN_SKU];
    price->title = row->cells[COLUMN_TITLE];
    if (!*price->sku || is_rounded_number(price->sku))
        return problem_in_cell(cells, row, COLUMN_SKU,
                               "was rounded by a spreadsheet. Format the column as text.");
    if (!*price->title)
        return problem_in_cell(cells, row, COLUMN_TITLE, "");

    int64_t number = 0;
    const Problem *problem = cell_number(cells, row, COLUMN_PRICE, &number);
    imported_price_set_price(price, number);
    if (!problem && *row->cells[COLUMN_TAX_RATE]) {
        problem = cell_number(cells, row, COLUMN_TAX_RATE, &number);
        imported_price_set_tax_rate(price, number);
    }
    if (!problem && *row->cells[COLUMN_WEIGHT]) {
        problem = cell_number(cells, row, COLUMN_WEIGHT, &number);
        imported_price_set_weight_grams(price, number);
    }
    return problem ? problem : check_in_row(row, price);
}

static const Problem *read_level(CellReader *cells, const Row *row, StockImportItem *level)
{
    level->sku = row->cells[COLUMN_SKU];
    level->setting = stock_setting_new();
    if (g_ascii_strcasecmp(row->cells[COLUMN_STOCK], UNLIMITED) == 0) {
        stock_setting_set_tracked(level->setting, false);
        return NULL;
    }
    int64_t on_hand = 0;
    const Problem *problem = cell_number(cells, row, COLUMN_STOCK, &on_hand);
    stock_setting_set_on_hand(level->setting, on_hand);
    return problem ? problem : check_in_row(row, level);
}

/* Two products may list one SKU, if their rows agree about it. */
static bool lists_again(const Row *first, const Row *row)
{
    static const Column of_sku[] = {COLUMN_TITLE, COLUMN_PRICE, COLUMN_STOCK, COLUMN_TAX_RATE,
                                    COLUMN_WEIGHT};
    for (size_t i = 0; i < COUNT_OF(of_sku); i++)
        if (!text_equal(first->cells[of_sku[i]], row->cells[of_sku[i]]))
            return false;
    return !text_equal(first->cells[COLUMN_HANDLE], row->cells[COLUMN_HANDLE]);
}

static const Problem *read_sku(Reading *reading, const Row *row)
{
    const Row *first = g_hash_table_lookup(reading->rows_by_sku, row->cells[COLUMN_SKU]);
    if (first && lists_again(first, row))
        return NULL;
    if (first)
        return problem_in_cell(&reading->cells, row, COLUMN_SKU,
                               text_format("is a duplicate of row %zu.", first->number));

    ImportedPrice *price = imported_price_new();
    StockImportItem *level = stock_import_item_new();
    const Problem *problem = read_price(&reading->cells, row, price);
    if (!problem)
        problem = read_level(&reading->cells, row, level);
    if (problem)
        return problem;

    Goods *goods = reading->goods;
    goods->prices[goods->n_skus] = price;
    goods->levels[goods->n_skus] = level;
    goods->sku_rows[goods->n_skus++] = row;
    g_hash_table_insert(reading->rows_by_sku, (void *)price->sku, (void *)row);
    return NULL;
}

static const Problem *read_product(Reading *reading, const Row *row)
{
    const char *handle = row->cells[COLUMN_HANDLE];
    if (text_equal(handle, NO_PRODUCT))
        return NULL;

    ImportedProduct *item = g_hash_table_lookup(reading->products_by_handle, handle);
    if (!item) {
        item = product_begun_by(row);
        Goods *goods = reading->goods;
        goods->products[goods->n_products] = item;
        goods->product_rows[goods->n_products++] = row;
        if (*handle)
            g_hash_table_insert(reading->products_by_handle, (void *)handle, item);
    }
    return product_add_row(item, &reading->cells, row);
}

typedef struct Faults {
    Buffer shown;
    size_t count;
} Faults;

static void add_fault(Faults *faults, const Problem *problem)
{
    if (problem && faults->count++ < MAX_FAULTS_SHOWN)
        buffer_add_format(&faults->shown, "%s%s", faults->count > 1 ? "\n" : "", problem->detail);
}

static const Problem *read_rows(Reading *reading, const Sheet *sheet)
{
    Faults faults = {0};
    for (size_t i = 0; i < sheet->n_rows; i++) {
        const Problem *problem = read_sku(reading, sheet->rows[i]);
        add_fault(&faults, problem ? problem : read_product(reading, sheet->rows[i]));
    }
    const Goods *goods = reading->goods;
    for (size_t i = 0; i < goods->n_products; i++)
        add_fault(&faults, check_in_row(goods->product_rows[i], goods->products[i]));

    if (faults.count > MAX_FAULTS_SHOWN)
        buffer_add_format(&faults.shown, "\nand %zu more", faults.count - MAX_FAULTS_SHOWN);
    return faults.count ? problem_new(422, "bad_row", "%s", buffer_text(&faults.shown)) : NULL;
}

static void add_notes(Goods *goods, const Sheet *sheet, const char *currency)
{
    for (size_t i = 0; !sheet->is_shopify && i < sheet->n_unknown_headings; i++)
        APPEND(goods, notes,
               text_format("The column \"%s\" is ignored.", sheet->unknown_headings[i]));
    if (sheet->n_rows == 0)
        APPEND(goods, notes, "The file has no rows under its header.");
    if (sheet->is_shopify && !sheet->headings[COLUMN_STOCK])
        APPEND(goods, notes, "The file has no quantities, so tracked goods get a stock of 0.");
    if (currency && !text_equal(currency, shop.currency))
        APPEND(goods, notes,
               text_format("Prices marked %s are taken as %s.", currency, shop.currency));
}

const Problem *goods_read(Bytes file, FileOptions options, Goods *goods)
{
    Sheet sheet;
    const Problem *problem = sheet_read(file, options.encoding, &sheet);
    if (!problem && sheet.is_shopify)
        problem = shopify_rewrite(&sheet);
    if (problem)
        return problem;

    *goods = (Goods){
        .prices = NEW_ARRAY(ImportedPrice *, sheet.n_rows),
        .levels = NEW_ARRAY(StockImportItem *, sheet.n_rows),
        .sku_rows = NEW_ARRAY(const Row *, sheet.n_rows),
        .products = NEW_ARRAY(ImportedProduct *, sheet.n_rows),
        .product_rows = NEW_ARRAY(const Row *, sheet.n_rows),
    };
    g_autoptr(GHashTable) by_sku = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) by_handle = g_hash_table_new(g_str_hash, g_str_equal);
    Reading reading = {cell_reader_for(&sheet, options.decimal_mark), goods, by_sku, by_handle};
    problem = read_rows(&reading, &sheet);
    add_notes(goods, &sheet, reading.cells.currency);
    return problem;
}
