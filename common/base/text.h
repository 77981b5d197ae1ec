/* Strings and bytes in the current scope. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#define PRINTF_LIKE(at) __attribute__((format(printf, at, (at) + 1)))

typedef struct Bytes {
    const void *data;
    size_t length;
} Bytes;

/* A view of the string, without its NUL. */
Bytes bytes_of(const char *text);
Bytes bytes_copy(Bytes bytes);
bool bytes_equal(Bytes left, Bytes right);

char *text_copy(const char *text);
char *text_from(Bytes bytes);
char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_format_list(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* These two take NULL as the empty string. */
bool text_is_empty(const char *text);
bool text_equal(const char *left, const char *right);

bool texts_have(const char *const *texts, size_t count, const char *text);

const char *text_or(const char *text, const char *if_empty);

/*
 * The form in which typed codes and e-mail addresses are compared: trimmed, composed and in
 * lower case, with I, ı and İ all as i. `text` must be UTF-8.
 */
char *text_fold(const char *text);

/* Takes a whole decimal number and nothing else. */
bool text_to_integer(const char *text, int64_t *number);

/* Percent-encodes it for a URL's path or query, or a form. */
char *text_for_url(const char *text);
