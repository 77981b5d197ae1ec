/* Finds a catalog file's header, and by it the file's separator and form. */
#pragma once

#include "common/csv/csv.h"
#include "tools/pazar/catalog/sheet.h"

typedef struct Header {
    CsvRow names;
    /* One for each name. COLUMN_COUNT if it is not known. */
    Column *columns;
} Header;

/* Fills in the sheet's form and headings, and leaves `reader` at the first row of data. */
const Problem *header_find(const char *text, CsvReader *reader, Header *header, Sheet *sheet);
