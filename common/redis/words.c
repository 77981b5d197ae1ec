#include <string.h>

#include "common/base/buffer.h"
#include "common/redis/redis.h"

void words_add(Words *words, Bytes word)
{
    if (words->count == words->capacity) {
        words->capacity = words->capacity ? words->capacity * 2 : 16;
        Bytes *larger = NEW_ARRAY(Bytes, words->capacity);
        if (words->count)
            memcpy(larger, words->items, words->count * sizeof *larger);
        words->items = larger;
    }
    words->items[words->count++] = word.length ? word : bytes_of("");
}

void words_add_text(Words *words, const char *text)
{
    words_add(words, bytes_of(text));
}

void words_add_integer(Words *words, int64_t number)
{
    Buffer digits = {0};
    buffer_add_integer(&digits, number);
    words_add(words, buffer_bytes(&digits));
}

Words words_from(const char *const *texts)
{
    Words words = {0};
    for (; *texts; texts++)
        words_add_text(&words, *texts);
    return words;
}
