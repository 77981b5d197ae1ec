#include "tools/sandbox/mail/mime.h"

#include <glib.h>
#include <string.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"

enum {
    MAX_NESTING = 4
};

static void add_base64(Buffer *output, const char *text)
{
    gsize length = 0;
    guchar *decoded = g_base64_decode(text, &length);
    buffer_add(output, decoded, length);
    g_free(decoded);
}

static void add_quoted_printable(Buffer *output, const char *text)
{
    while (*text) {
        if (g_str_has_prefix(text, "=\r\n")) {
            text += 3;
        } else if (text[0] == '=' && g_ascii_isxdigit(text[1]) && g_ascii_isxdigit(text[2])) {
            int byte = g_ascii_xdigit_value(text[1]) * 16 + g_ascii_xdigit_value(text[2]);
            buffer_add_char(output, (char)byte);
            text += 3;
        } else {
            buffer_add_char(output, *text++);
        }
    }
}

/* Adds the =?charset?encoding?text?= at `word` and returns what follows, or NULL if it is none. */
static const char *add_encoded_word(Buffer *output, const char *word)
{
    const char *mark = g_str_has_prefix(word, "=?") ? strchr(word + 2, '?') : NULL;
    if (!mark || !mark[1] || !strchr("bBqQ", mark[1]) || mark[2] != '?')
        return NULL;
    const char *end = strchr(mark + 3, '?');
    if (!end || end[1] != '=')
        return NULL;

    char *text = text_from((Bytes){mark + 3, end - (mark + 3)});
    if (g_ascii_tolower(mark[1]) == 'b')
        add_base64(output, text);
    else
        add_quoted_printable(output, g_strdelimit(text, "_", ' '));
    return end + 2;
}

static const char *decode_words(const char *text)
{
    Buffer output = {0};
    while (*text) {
        const char *rest = add_encoded_word(&output, text);
        if (!rest) {
            buffer_add_char(&output, *text++);
            continue;
        }
        const char *next_word = rest + strspn(rest, " \t");
        text = g_str_has_prefix(next_word, "=?") ? next_word : rest;
    }
    return scope_own(g_utf8_make_valid(buffer_text(&output), -1), g_free);
}

static const char *after_line(const char *line)
{
    const char *end = strchr(line, '\n');
    return end ? end + 1 : line + strlen(line);
}

static const char *unfold(const char *value)
{
    Buffer output = {0};
    do {
        buffer_add(&output, value, strcspn(value, "\r\n"));
        value = after_line(value);
    } while (*value == ' ' || *value == '\t');
    return g_strstrip(text_copy(buffer_text(&output)));
}

const char *mime_header(const char *message, const char *name)
{
    size_t length = strlen(name);
    for (const char *line = message; *line && *line != '\r'; line = after_line(line)) {
        if (g_ascii_strncasecmp(line, name, length) == 0 && line[length] == ':')
            return decode_words(unfold(line + length + 1));
    }
    return "";
}

static const char *decoded_body(const char *part)
{
    const char *body = part;
    while (*body && *body != '\r')
        body = after_line(body);
    body = after_line(body);

    const char *encoding = mime_header(part, "Content-Transfer-Encoding");
    Buffer output = {0};
    if (g_ascii_strcasecmp(encoding, "base64") == 0)
        add_base64(&output, body);
    else if (g_ascii_strcasecmp(encoding, "quoted-printable") == 0)
        add_quoted_printable(&output, body);
    else
        buffer_add_text(&output, body);
    return buffer_text(&output);
}

/* NULL unless the part holds others. */
static const char *delimiter_of(const char *content_type)
{
    const char *boundary = strcasestr(content_type, "boundary=");
    if (!boundary)
        return NULL;
    boundary += strlen("boundary=");
    boundary += *boundary == '"';
    return text_format("\r\n--%.*s", (int)strcspn(boundary, "\";"), boundary);
}

/* A mailer puts the plain text first, at whatever depth. */
const char *mime_plain_text(const char *message)
{
    const char *part = message;
    for (int depth = 0; depth < MAX_NESTING; depth++) {
        const char *type = mime_header(part, "Content-Type");
        if (text_is_empty(type) || strcasestr(type, "text/plain") == type)
            return decoded_body(part);

        const char *delimiter = delimiter_of(type);
        const char *start = delimiter ? strstr(part, delimiter) : NULL;
        if (!start)
            return NULL;
        start = after_line(start + strlen(delimiter));
        const char *end = strstr(start, delimiter);
        part = end ? text_from((Bytes){start, end - start}) : start;
    }
    return NULL;
}
