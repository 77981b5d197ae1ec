#include "common/base/slug.h"

#include <glib.h>

#include "common/base/buffer.h"

const char *slug_of(const char *text)
{
    g_autofree char *decomposed = g_utf8_normalize(text_fold(text), -1, G_NORMALIZE_NFKD);
    Buffer slug = {0};
    bool after_gap = false;
    for (const char *at = decomposed; *at; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);
        if (g_unichar_isalnum(character)) {
            if (after_gap && slug.length)
                buffer_add_char(&slug, '-');
            buffer_add(&slug, at, (size_t)(g_utf8_next_char(at) - at));
            after_gap = false;
        } else if (!g_unichar_ismark(character)) {
            after_gap = true;
        }
    }
    return buffer_text(&slug);
}

const char *slug_with_digest(const char *text)
{
    const char *slug = slug_of(text);
    g_autofree char *start = g_utf8_substring(slug, 0, MIN(g_utf8_strlen(slug, -1), 100));
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    return text_format("%s%s%.10s", start, *start ? "-" : "", digest);
}
