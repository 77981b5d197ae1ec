/* Reads the cells of a row as values. A problem names the row, the column and the cause. */
#pragma once

#include "tools/pazar/catalog/numbers.h"
#include "tools/pazar/catalog/sheet.h"

typedef struct CellReader {
    const Sheet *sheet;
    NumberStyle style;
    /* The currency that the file's prices name, such as "TL". NULL until one does. */
    const char *currency;
} CellReader;

/* `decimal_mark` may be '\0', to go by what the file's numbers show. */
CellReader cell_reader_for(const Sheet *sheet, char decimal_mark);

/* For the price, stock, tax rate and weight. None is negative. */
const Problem *cell_number(CellReader *reader, const Row *row, Column column, int64_t *number);

const Problem *cell_flag(const CellReader *reader, const Row *row, Column column, bool *flag);

/* `cause` continues a sentence that begins with the column and the cell's text. */
const Problem *problem_in_cell(const CellReader *reader, const Row *row, Column column,
                               const char *cause);
