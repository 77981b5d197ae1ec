#include "common/base/buffer.h"

#include <glib.h>
#include <string.h>

#include "common/base/scope.h"

static void grow(Buffer *buffer, size_t needed)
{
    buffer->capacity = MAX(MAX(needed, buffer->capacity * 2), 256);
    char *larger = arena_allocate(scope_current()->arena, buffer->capacity);
    buffer->data = buffer->data ? memcpy(larger, buffer->data, buffer->length) : larger;
}

void buffer_add(Buffer *buffer, const void *data, size_t length)
{
    if (!buffer->data || buffer->length + length >= buffer->capacity)
        grow(buffer, buffer->length + length + 1);
    if (length)
        memcpy(buffer->data + buffer->length, data, length);
    buffer->length += length;
    buffer->data[buffer->length] = '\0';
}

void buffer_add_text(Buffer *buffer, const char *text)
{
    buffer_add(buffer, text, strlen(text));
}

void buffer_add_char(Buffer *buffer, char character)
{
    buffer_add(buffer, &character, 1);
}

/* By hand, because printf would be most of the cost of writing JSON. */
void buffer_add_integer(Buffer *buffer, int64_t number)
{
    char digits[20];
    size_t start = sizeof digits;
    uint64_t rest = number < 0 ? -(uint64_t)number : (uint64_t)number;
    do {
        digits[--start] = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest);
    if (number < 0)
        digits[--start] = '-';
    buffer_add(buffer, digits + start, sizeof digits - start);
}

void buffer_add_format(Buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    buffer_add_text(buffer, text_format_list(format, arguments));
    va_end(arguments);
}

static void add_json_escape(Buffer *buffer, unsigned char character)
{
    if (character == '\n')
        buffer_add_text(buffer, "\\n");
    else if (character < ' ')
        buffer_add_format(buffer, "\\u%04x", character);
    else
        buffer_add(buffer, (char[]){'\\', (char)character}, 2);
}

void buffer_add_json_string(Buffer *buffer, const char *text)
{
    if (!g_utf8_validate(text, -1, NULL))
        text = scope_own(g_utf8_make_valid(text, -1), g_free);

    buffer_add_char(buffer, '"');
    for (;;) {
        const char *special = text;
        while ((unsigned char)*special >= ' ' && *special != '"' && *special != '\\')
            special++;
        buffer_add(buffer, text, special - text);
        if (!*special)
            break;
        add_json_escape(buffer, *special);
        text = special + 1;
    }
    buffer_add_char(buffer, '"');
}

const char *buffer_text(const Buffer *buffer)
{
    return buffer->data ? buffer->data : "";
}

Bytes buffer_bytes(const Buffer *buffer)
{
    return (Bytes){buffer_text(buffer), buffer->length};
}
