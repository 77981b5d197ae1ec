#include "common/csv/csv.h"

#include <string.h>

#include "common/base/scope.h"

/* Text that only looks guarded is guarded too, so that reading undoes exactly what writing did. */
static bool needs_guard(const char *text)
{
    text += strspn(text, "' \n");
    return *text && strchr("=+-@\t\r", *text);
}

static void begin_cell(CsvWriter *writer)
{
    if (writer->is_in_row)
        buffer_add_char(&writer->output, ',');
    writer->is_in_row = true;
}

void csv_add_text(CsvWriter *writer, const char *text)
{
    /* Some locales split cells at semicolons or tabs. */
    const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    begin_cell(writer);
    buffer_add_text(&writer->output, quote);
    if (needs_guard(text))
        buffer_add_char(&writer->output, '\'');
    for (; *text; text++) {
        if (*text == '"')
            buffer_add_char(&writer->output, '"');
        buffer_add_char(&writer->output, *text);
    }
    buffer_add_text(&writer->output, quote);
}

void csv_add_number(CsvWriter *writer, const char *number)
{
    begin_cell(writer);
    buffer_add_text(&writer->output, number);
}

void csv_end_row(CsvWriter *writer)
{
    buffer_add_text(&writer->output, "\r\n");
    writer->is_in_row = false;
}

static const char *closing_quote(const char *text)
{
    const char *quote = strchr(text, '"');
    while (quote && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

static char *unquoted(const char *start, const char *end)
{
    char *cell = NEW_ARRAY(char, (size_t)(end - start) + 1);
    for (char *out = cell; start < end; start++) {
        if (*start == '"' || (start[0] == '\r' && start[1] == '\n'))
            start++;
        *out++ = (char)(*start == '\r' ? '\n' : *start);
    }
    return cell;
}

static const Problem *read_cell(CsvReader *reader, char **cell)
{
    const char ends[] = {reader->separator, '\r', '\n', '\0'};
    const char *opening = reader->rest + strspn(reader->rest, " ");
    if (*opening != '"') {
        size_t length = strcspn(reader->rest, ends);
        *cell = text_from((Bytes){reader->rest, length});
        reader->rest += length;
        return NULL;
    }

    const char *closing = closing_quote(opening + 1);
    if (!closing)
        return problem_new(422, "bad_csv", "A quotation mark opens a cell and is never closed.");

    *cell = unquoted(opening + 1, closing);
    reader->rest = closing + 1 + strspn(closing + 1, " ");
    if (strcspn(reader->rest, ends) > 0)
        return problem_new(422, "bad_csv",
                           "A quoted cell goes on after its closing quotation mark. Inside such "
                           "a cell, write each quotation mark twice.");
    return NULL;
}

const Problem *csv_read(CsvReader *reader, CsvRow *row)
{
    *row = (CsvRow){0};
    reader->row++;
    for (;; reader->rest++) {
        char *cell = "";
        const Problem *problem = read_cell(reader, &cell);
        if (problem)
            return problem;

        PUSH(row->cells, row->count, *cell == '\'' && needs_guard(cell) ? cell + 1 : cell);
        if (*reader->rest != reader->separator)
            break;
    }
    reader->rest += *reader->rest == '\r';
    reader->rest += *reader->rest == '\n';
    return NULL;
}
