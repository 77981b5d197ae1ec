#include "tools/pazar/catalog/sheet.h"

#include <string.h>

#include "tools/pazar/catalog/header.h"
#include "tools/pazar/command.h"

const Problem *problem_in_row(size_t row, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *cause = text_format_list(format, arguments);
    va_end(arguments);
    return problem_new(422, "bad_row", "row %zu: %s", row, cause);
}

static bool begins_with(Bytes file, const char *mark)
{
    return file.length >= strlen(mark) && memcmp(file.data, mark, strlen(mark)) == 0;
}

/* The row of what follows the text. It is not its line, as a cell may have many. */
static size_t row_after(const char *start)
{
    const char *text = text_format("%s?", start);
    CsvReader reader = {text, ',', 0};
    header_find(text, &reader, &(Header){0}, &(Sheet){0});
    for (CsvRow row; *reader.rest && !csv_read(&reader, &row);)
        continue;
    return reader.row;
}

static const Problem *explain_bad_byte(Bytes before, const char *encoding)
{
    g_autofree char *start =
        g_convert(before.data, (gssize)before.length, "UTF-8", encoding, NULL, NULL, NULL);
    return problem_in_row(row_after(text_or(start, "")),
                          "The text has a byte that does not belong in the encoding %s. Save the "
                          "file as \"CSV UTF-8\", or name its encoding, such as --encoding "
                          "windows-1254.",
                          encoding);
}

/* Text in another encoding is hardly ever good UTF-8 too, unless it is all ASCII. */
static bool is_plainly_utf8(Bytes file)
{
    return begins_with(file, "\uFEFF") ||
           (g_utf8_validate_len(file.data, file.length, NULL) &&
            (size_t)g_utf8_strlen(file.data, (gssize)file.length) < file.length);
}

static const Problem *decode(Bytes file, const char *encoding, const char **text)
{
    if (begins_with(file, "PK\3\4") || begins_with(file, "\xD0\xCF\x11\xE0"))
        return problem_failed("This is a workbook or an archive. Save it as \"CSV UTF-8\".");
    if (begins_with(file, "\xFF\xFE") || begins_with(file, "\xFE\xFF"))
        encoding = "UTF-16";
    else if (!encoding || is_plainly_utf8(file))
        encoding = "UTF-8";

    g_autoptr(GError) error = NULL;
    size_t read = 0;
    size_t length = 0;
    char *decoded = scope_own(
        g_convert(file.data, (gssize)file.length, "UTF-8", encoding, &read, &length, &error),
        g_free);
    if (g_error_matches(error, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        return problem_in_usage("There is no encoding \"%s\".", encoding);
    if (!decoded || read < file.length)
        return explain_bad_byte((Bytes){file.data, read}, encoding);
    /* A NUL, at which the text before it ends. */
    if (!g_utf8_validate_len(decoded, length, NULL))
        return explain_bad_byte(file, encoding);

    *text = decoded;
    return NULL;
}

/* Pasted text brings no-break and zero-width spaces, and joined files a byte order mark. */
static bool is_padding(const char *at)
{
    gunichar character = g_utf8_get_char(at);
    return g_unichar_isspace(character) || character == 0xFEFF || character == 0x200B;
}

static char *trim(char *cell)
{
    while (is_padding(cell))
        cell = g_utf8_next_char(cell);
    for (char *end = cell + strlen(cell); end > cell && is_padding(g_utf8_prev_char(end));) {
        end = g_utf8_prev_char(end);
        *end = '\0';
    }
    return cell;
}

/* A spreadsheet lets a title wrap inside its cell. */
static const char *on_one_line(const char *cell)
{
    if (!strpbrk(cell, "\n\t") && !strstr(cell, "\u00A0"))
        return cell;

    Buffer line = {0};
    for (const char *at = cell; *at; at = g_utf8_next_char(at)) {
        if (!is_padding(at))
            buffer_add(&line, at, (size_t)(g_utf8_next_char(at) - at));
        else if (!is_padding(g_utf8_next_char(at)))
            buffer_add_char(&line, ' ');
    }
    return buffer_text(&line);
}

/* Files that were joined repeat their header. */
static bool holds_data(const Row *row, const Sheet *sheet)
{
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (*row->cells[column] && !text_equal(row->cells[column], sheet->headings[column]))
            return true;
    return false;
}

static bool is_digits(const char *cell, size_t most)
{
    return *cell && strlen(cell) <= most && !cell[strspn(cell, G_CSET_DIGITS)];
}

static size_t place_of(const Header *header, Column column)
{
    size_t place = 0;
    while (place < header->names.count && header->columns[place] != column)
        place++;
    return place;
}

/* An unquoted 12,50 moves every later cell on. If the last was empty, only the count shows it. */
static bool may_have_split_price(const Header *header, CsvRow read)
{
    size_t price = place_of(header, COLUMN_PRICE);
    size_t stock = place_of(header, COLUMN_STOCK);
    return read.count == header->names.count + 1 && stock < header->names.count &&
           is_digits(read.cells[price], SIZE_MAX) && is_digits(read.cells[price + 1], 2) &&
           is_digits(read.cells[stock + (stock > price)], SIZE_MAX);
}

static const Problem *add_row(Sheet *sheet, const Header *header, CsvRow read, size_t number)
{
    Row row = {.number = number};
    for (Column column = 0; column < COLUMN_COUNT; column++)
        row.cells[column] = "";

    for (size_t i = 0; i < read.count; i++) {
        const char *cell = trim(read.cells[i]);
        if (i >= header->names.count && *cell)
            return problem_in_row(number,
                                  "It has %zu cells, and the header %zu. A cell that holds the "
                                  "separator needs quotation marks around it.",
                                  read.count, header->names.count);
        Column column = i < header->names.count ? header->columns[i] : COLUMN_COUNT;
        if (column != COLUMN_COUNT)
            row.cells[column] =
                column == COLUMN_DESCRIPTION || column == COLUMN_SKU ? cell : on_one_line(cell);
    }
    if (holds_data(&row, sheet))
        APPEND(sheet, rows, memcpy(NEW(Row), &row, sizeof row));
    return NULL;
}

static const Problem *read_rows(CsvReader *reader, const Header *header, Sheet *sheet)
{
    size_t doubtful = 0;
    bool has_exact_rows = false;
    bool has_closing_separators = false;
    while (*reader->rest) {
        CsvRow read;
        size_t rows_before = sheet->n_rows;
        const Problem *problem = csv_read(reader, &read);
        problem = problem ? problem_in_row(reader->row, "%s", problem->detail)
                          : add_row(sheet, header, read, reader->row);
        if (problem)
            return problem;

        has_exact_rows |= read.count == header->names.count;
        if (reader->separator == ',' && may_have_split_price(header, read))
            doubtful = doubtful ? doubtful : reader->row;
        else if (sheet->n_rows > rows_before)
            has_closing_separators |= read.count == header->names.count + 1;
    }
    /* Some programs end every row with a separator, but then the other rows show it. */
    if (doubtful && (has_exact_rows || !has_closing_separators))
        return problem_in_row(doubtful, "It has one cell more than the header. A price with a "
                                        "decimal comma needs quotation marks around it. If it has "
                                        "none, remove the comma that ends the row.");
    return NULL;
}

const Problem *sheet_read(Bytes file, const char *encoding, Sheet *sheet)
{
    *sheet = (Sheet){0};
    const char *text = "";
    const Problem *problem = decode(file, encoding, &text);
    if (problem)
        return problem;

    CsvReader reader;
    Header header;
    text += g_str_has_prefix(text, "\uFEFF") ? strlen("\uFEFF") : 0;
    problem = header_find(text, &reader, &header, sheet);
    return problem ? problem : read_rows(&reader, &header, sheet);
}
