#include "tools/pazar/print.h"

#include <stdio.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"

gboolean json_wanted;

static int add_chunk(const char *chunk, size_t length, void *buffer)
{
    buffer_add(buffer, chunk, length);
    return 0;
}

Bytes json_bytes(const json_t *value)
{
    Buffer text = {0};
    json_dump_callback(value, add_chunk, &text, JSON_ENCODE_ANY | JSON_COMPACT);
    return buffer_bytes(&text);
}

const char *json_text(const json_t *object, const char *key)
{
    const json_t *member = json_object_get(object, key);
    if (!member || json_is_null(member))
        return "";
    return json_is_string(member) ? json_string_value(member) : text_from(json_bytes(member));
}

void print_json(const json_t *value)
{
    json_dumpf(value, stdout, JSON_INDENT(2) | JSON_ENCODE_ANY);
    putchar('\n');
}

void print_progress(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_format_list(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%s\n", line);
}

void print_problem(const Problem *problem)
{
    fflush(stdout);
    print_progress("pazar: %s", text_or(problem->detail, problem->code));
    for (size_t i = 0; i < problem->n_errors; i++)
        print_progress("  %s: %s", problem->errors[i].pointer, problem->errors[i].detail);
}

static const char *printable(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    Buffer shown = {0};
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        if (g_unichar_iscntrl(g_utf8_get_char(at)))
            buffer_add_char(&shown, ' ');
        else
            buffer_add(&shown, at, (size_t)(g_utf8_next_char(at) - at));
    }
    return buffer_text(&shown);
}

void print_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *line = text_format_list(format, arguments);
    va_end(arguments);
    puts(g_strchomp(text_copy(printable(line))));
}

void table_add(Table *table, const char *const *cells)
{
    const char **row = NULL;
    size_t count = 0;
    for (; *cells; cells++)
        PUSH(row, count, printable(*cells));
    PUSH(row, count, NULL);
    PUSH(table->rows, table->n_rows, row);
}

static const long *column_widths(const Table *table)
{
    long *widths = NULL;
    size_t n_columns = 0;
    for (size_t i = 0; i < table->n_rows; i++) {
        for (size_t column = 0; table->rows[i][column]; column++) {
            if (column == n_columns)
                PUSH(widths, n_columns, 0);
            widths[column] = MAX(widths[column], g_utf8_strlen(table->rows[i][column], -1));
        }
    }
    return widths;
}

void print_table(const Table *table)
{
    const long *widths = column_widths(table);
    for (size_t i = 0; i < table->n_rows; i++) {
        const char **row = table->rows[i];
        for (size_t column = 0; row[column]; column++) {
            long padding = widths[column] - g_utf8_strlen(row[column], -1) + 2;
            printf("%s%*s", row[column], row[column + 1] ? (int)padding : 0, "");
        }
        putchar('\n');
    }
}
