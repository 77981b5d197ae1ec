#include "tools/pazar/catalog/cells.h"

#include <string.h>

#include "common/service/shop.h"
#include "tools/pazar/command.h"
#include "tools/pazar/files.h"

CellReader cell_reader_for(const Sheet *sheet, char decimal_mark)
{
    static const Column numeric[] = {COLUMN_PRICE, COLUMN_STOCK, COLUMN_TAX_RATE, COLUMN_WEIGHT};

    CellReader reader = {.sheet = sheet, .style.given_mark = decimal_mark};
    for (size_t row = 0; row < sheet->n_rows; row++)
        for (size_t i = 0; i < COUNT_OF(numeric); i++)
            number_observe(&reader.style, sheet->rows[row]->cells[numeric[i]]);
    return reader;
}

const Problem *problem_in_cell(const CellReader *reader, const Row *row, Column column,
                               const char *cause)
{
    const char *heading = text_or(reader->sheet->headings[column], column_name(column));
    if (!*row->cells[column])
        return problem_in_row(row->number, "%s is empty.", heading);

    g_autofree char *shown = g_utf8_truncate_middle(row->cells[column], 40);
    return problem_in_row(row->number, "%s \"%s\" %s", heading, shown, cause);
}

static bool is_currency(const char *unit)
{
    bool is_sign = g_utf8_strlen(unit, -1) == 1 &&
                   g_unichar_type(g_utf8_get_char(unit)) == G_UNICODE_CURRENCY_SYMBOL;
    bool is_code = strlen(unit) == 3 && strspn(unit, G_CSET_A_2_Z) == 3;
    return is_sign || is_code || g_ascii_strcasecmp(unit, "TL") == 0;
}

/* The problem continues a sentence, as those of number_read do. */
static const Problem *check_unit(CellReader *reader, Column column, const char *unit)
{
    if (!*unit || (column == COLUMN_TAX_RATE && text_equal(unit, "%")) ||
        (column == COLUMN_WEIGHT && text_equal(unit, "g")))
        return NULL;
    if (column != COLUMN_PRICE || !is_currency(unit))
        return problem_failed("is not a number.");

    if (text_equal(unit, "₺") || g_ascii_strcasecmp(unit, "TL") == 0)
        unit = "TRY";
    if (reader->currency && !text_equal(reader->currency, unit))
        return problem_failed("is in another currency than the %s above it.", reader->currency);
    reader->currency = unit;
    return NULL;
}

static int decimals_of(Column column)
{
    if (column == COLUMN_PRICE)
        return shop_currency_digits();
    return column == COLUMN_TAX_RATE ? 4 : 0;
}

const Problem *cell_number(CellReader *reader, const Row *row, Column column, int64_t *number)
{
    Number read = {0};
    const Problem *problem =
        number_read(&reader->style, row->cells[column], decimals_of(column), &read);
    if (!problem)
        problem = check_unit(reader, column, read.unit);
    if (!problem && read.scaled < 0)
        problem = problem_failed("is negative.");

    *number = read.scaled;
    return problem ? problem_in_cell(reader, row, column, problem->detail) : NULL;
}

const Problem *cell_flag(const CellReader *reader, const Row *row, Column column, bool *flag)
{
    char *const yes[] = {"true", "yes", "y", "1", "evet", "doğru", "wahr", "vrai", NULL};
    char *const no[] = {"false", "no", "n", "0", "hayir", "yanliş", "falsch", "faux", NULL};

    const char *word = text_fold(row->cells[column]);
    *flag = list_has(yes, word);
    return *flag || list_has(no, word)
               ? NULL
               : problem_in_cell(reader, row, column, "is neither true nor false.");
}
