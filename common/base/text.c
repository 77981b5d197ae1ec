#include "common/base/text.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"

Bytes bytes_of(const char *text)
{
    return (Bytes){text, strlen(text)};
}

Bytes bytes_copy(Bytes bytes)
{
    return (Bytes){text_from(bytes), bytes.length};
}

bool bytes_equal(Bytes left, Bytes right)
{
    return left.length == right.length &&
           (left.length == 0 || memcmp(left.data, right.data, left.length) == 0);
}

char *text_copy(const char *text)
{
    return text_from(bytes_of(text));
}

char *text_from(Bytes bytes)
{
    char *text = arena_allocate(scope_current()->arena, bytes.length + 1);
    if (bytes.length)
        memcpy(text, bytes.data, bytes.length);
    text[bytes.length] = '\0';
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_format_list(format, arguments);
    va_end(arguments);
    return text;
}

char *text_format_list(const char *format, va_list arguments)
{
    char draft[512];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(draft, sizeof draft, format, again);
    va_end(again);
    g_assert(length >= 0);
    if ((size_t)length < sizeof draft)
        return text_from((Bytes){draft, length});
    return scope_own(g_strdup_vprintf(format, arguments), g_free);
}

bool text_is_empty(const char *text)
{
    return !text || !*text;
}

bool text_equal(const char *left, const char *right)
{
    return strcmp(left ? left : "", right ? right : "") == 0;
}

bool texts_have(const char *const *texts, size_t count, const char *text)
{
    for (size_t i = 0; i < count; i++) {
        if (text_equal(texts[i], text))
            return true;
    }
    return false;
}

const char *text_or(const char *text, const char *if_empty)
{
    return text_is_empty(text) ? if_empty : text;
}

char *text_fold(const char *text)
{
    static const gunichar dotted_capital_i = 0x130;
    static const gunichar dotless_small_i = 0x131;

    g_autofree char *composed = g_utf8_normalize(text, -1, G_NORMALIZE_NFC);
    g_assert(composed);
    Buffer folded = {0};
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (letter == dotted_capital_i || letter == dotless_small_i)
            letter = 'i';
        else if (g_unichar_isspace(letter))
            letter = ' ';
        char encoded[6];
        buffer_add(&folded, encoded, g_unichar_to_utf8(g_unichar_tolower(letter), encoded));
    }
    return folded.data ? g_strstrip(folded.data) : text_copy("");
}

bool text_to_integer(const char *text, int64_t *number)
{
    return g_ascii_string_to_signed(text, 10, INT64_MIN, INT64_MAX, number, NULL);
}

char *text_for_url(const char *text)
{
    return scope_own(g_uri_escape_string(text, NULL, FALSE), g_free);
}
