/* A growing string in the current scope. Start with `Buffer buffer = {0}`. */
#pragma once

#include "common/base/text.h"

typedef struct Buffer {
    char *data;
    size_t length;
    size_t capacity;
} Buffer;

void buffer_add(Buffer *buffer, const void *data, size_t length);
void buffer_add_text(Buffer *buffer, const char *text);
void buffer_add_char(Buffer *buffer, char character);
void buffer_add_integer(Buffer *buffer, int64_t number);
void buffer_add_format(Buffer *buffer, const char *format, ...) PRINTF_LIKE(2);

/* Adds it as a JSON string, quotes included. Bytes that are not UTF-8 become U+FFFD. */
void buffer_add_json_string(Buffer *buffer, const char *text);

const char *buffer_text(const Buffer *buffer);
Bytes buffer_bytes(const Buffer *buffer);
