#include "common/base/secret.h"

#include <glib.h>
#include <sodium.h>
#include <string.h>

#include "common/base/scope.h"

/* Every request needs a few ids, and a system call for each would show in its cost. */
static uint8_t *take_random(size_t size)
{
    static uint8_t pool[4096];
    static size_t left;

    g_assert(size <= sizeof pool);
    if (size > left) {
        randombytes_buf(pool, sizeof pool);
        left = sizeof pool;
    }
    left -= size;
    return pool + left;
}

char *id_new(void)
{
    uint8_t *id = take_random(16);
    uint64_t time = GUINT64_TO_BE((uint64_t)time_now() << 16);
    memcpy(id, &time, 6);
    id[6] = 0x70 | (id[6] & 0x0f);
    id[8] = 0x80 | (id[8] & 0x3f);

    char *text = text_copy("xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx");
    const char *digits = hex_of((Bytes){id, 16});
    for (char *at = text; *at; at++) {
        if (*at == 'x')
            *at = *digits++;
    }
    return text;
}

char *secret_new(size_t size)
{
    return hex_of((Bytes){take_random(size), size});
}

bool secret_equal(const char *left, const char *right)
{
    if (text_is_empty(left) || text_is_empty(right))
        return false;
    size_t length = strlen(left);
    return length == strlen(right) && sodium_memcmp(left, right, length) == 0;
}

char *digest_of(Bytes bytes)
{
    uint8_t digest[16];
    crypto_generichash(digest, sizeof digest, bytes.data, bytes.length, NULL, 0);
    return hex_of((Bytes){digest, sizeof digest});
}

Bytes signature_of(Bytes key, Bytes message)
{
    uint8_t *signature = NEW_ARRAY(uint8_t, crypto_auth_hmacsha256_BYTES);
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key.data, key.length);
    crypto_auth_hmacsha256_update(&state, message.data, message.length);
    crypto_auth_hmacsha256_final(&state, signature);
    return (Bytes){signature, crypto_auth_hmacsha256_BYTES};
}

char *hex_of(Bytes bytes)
{
    size_t size = bytes.length * 2 + 1;
    return sodium_bin2hex(NEW_ARRAY(char, size), size, bytes.data, bytes.length);
}
