#include "tools/sandbox/web.h"

#include <glib.h>
#include <string.h>

#include "common/base/secret.h"

bool request_has_key(const Request *request, const char *key)
{
    static const char basic[] = "Basic ";
    const char *header = text_or(request_header(request, "Authorization"), "");
    if (g_ascii_strncasecmp(header, basic, strlen(basic)) != 0)
        return secret_equal(request_bearer(request), key);

    gsize length = 0;
    const void *decoded = scope_own(g_base64_decode(header + strlen(basic), &length), g_free);
    char *user = text_from((Bytes){decoded, length});
    user[strcspn(user, ":")] = '\0';
    return secret_equal(user, key);
}

const Problem *reply_json(Request *request, int status, const char *json)
{
    reply_status(request, status);
    return reply_bytes(request, "application/json", bytes_of(json));
}

const Problem *reply_page(Request *request, const char *title, const char *body)
{
    const char *page = text_format(
        "<!doctype html><html lang=en><meta charset=utf-8>"
        "<meta name=viewport content='width=device-width'><title>%s</title>"
        "<style>body{font:16px/1.5 system-ui;max-width:60rem;margin:2rem auto;padding:0 1rem}"
        "button{font:inherit;padding:.5rem 1.5rem}td,th{text-align:left;padding:.2rem .6rem}"
        "</style><main><h1>%s</h1>%s</main></html>",
        title, title, body);
    reply_header(request, "Content-Security-Policy",
                 "default-src 'none'; style-src 'unsafe-inline'");
    return reply_bytes(request, "text/html; charset=utf-8", bytes_of(page));
}

const char *text_for_markup(const char *text)
{
    const char *valid = scope_own(g_utf8_make_valid(text, -1), g_free);
    return scope_own(g_markup_escape_text(valid, -1), g_free);
}

const char *object_id_new(const char *prefix)
{
    return text_format("%s_%s", prefix, secret_new(12));
}

const char *related_id(const char *prefix, const char *id)
{
    const char *separator = strchr(id, '_');
    const char *random = separator ? separator + 1 : "";
    return text_format("%s_%.*s", prefix, (int)strcspn(random, "_"), random);
}
