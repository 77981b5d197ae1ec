/*
 * CSV as in RFC 4180. A spreadsheet runs a cell that begins with = + - or @ as a formula, so the
 * writer puts an apostrophe before such text, and the reader takes it off again.
 */
#pragma once

#include "common/base/buffer.h"
#include "common/base/problem.h"

/* Start with {0}. */
typedef struct CsvWriter {
    Buffer output;
    bool is_in_row;
} CsvWriter;

void csv_add_text(CsvWriter *writer, const char *text);

/* For numbers that we formatted ourselves, whose minus sign is no formula. */
void csv_add_number(CsvWriter *writer, const char *number);

void csv_end_row(CsvWriter *writer);

typedef struct CsvReader {
    /* What is left to read. The text is at its end when this is "". */
    const char *rest;
    char separator;
    /* The last row read, as a spreadsheet numbers it. */
    size_t row;
} CsvReader;

typedef struct CsvRow {
    char **cells;
    size_t count;
} CsvRow;

/* Lines end with CRLF, LF or CR. Those inside a cell are read as LF. Bad quoting is a 422. */
const Problem *csv_read(CsvReader *reader, CsvRow *row);
