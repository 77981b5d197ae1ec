#include "tools/pazar/catalog/html.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

#include "common/base/buffer.h"

#define BLOCKS " p div br li tr h1 h2 h3 h4 h5 h6 ul ol table blockquote hr "

static const struct {
    const char *name;
    gunichar character;
} entities[] = {
    {"amp", '&'},      {"lt", '<'},        {"gt", '>'},       {"quot", '"'},     {"apos", '\''},
    {"nbsp", ' '},     {"copy", 0xA9},     {"reg", 0xAE},     {"trade", 0x2122}, {"deg", 0xB0},
    {"ndash", 0x2013}, {"mdash", 0x2014},  {"lsquo", 0x2018}, {"rsquo", 0x2019}, {"ldquo", 0x201C},
    {"rdquo", 0x201D}, {"hellip", 0x2026}, {"bull", 0x2022},  {"times", 0xD7},   {"euro", 0x20AC},
    {"pound", 0xA3},   {"ccedil", 0xE7},   {"Ccedil", 0xC7},  {"ouml", 0xF6},    {"Ouml", 0xD6},
    {"uuml", 0xFC},    {"Uuml", 0xDC},     {"auml", 0xE4},    {"acirc", 0xE2},   {"eacute", 0xE9},
};

/* `gap` is the space or line break that is owed before the next character. */
typedef struct Output {
    Buffer text;
    char gap;
} Output;

static void add_character(Output *output, gunichar character)
{
    if (g_unichar_isspace(character) || g_unichar_iscntrl(character)) {
        output->gap = (char)(output->gap ? output->gap : ' ');
        return;
    }
    if (output->gap && output->text.length)
        buffer_add_char(&output->text, output->gap);
    output->gap = '\0';

    char bytes[6];
    buffer_add(&output->text, bytes, (size_t)g_unichar_to_utf8(character, bytes));
}

/* 0 if there is none of that name. */
static gunichar entity_named(const char *name)
{
    if (*name == '#') {
        bool is_hex = g_ascii_tolower(name[1]) == 'x';
        unsigned long code = strtoul(name + 1 + is_hex, NULL, is_hex ? 16 : 10);
        return code <= 0x10FFFF && g_unichar_validate((gunichar)code) ? (gunichar)code : 0;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
        if (text_equal(entities[i].name, name))
            return entities[i].character;
    return 0;
}

static const char *take_entity(Output *output, const char *at)
{
    size_t length = strspn(at + 1, "#" G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS);
    gunichar character =
        at[length + 1] == ';' ? entity_named(text_from((Bytes){at + 1, length})) : 0;
    add_character(output, character ? character : '&');
    return at + (character ? length + 2 : 1);
}

static const char *skip_past(const char *at, const char *end)
{
    const char *found = strcasestr(at, end);
    return found ? found + strlen(end) : at + strlen(at);
}

static const char *take_tag(Output *output, const char *at)
{
    if (g_str_has_prefix(at, "<!--"))
        return skip_past(at, "-->");

    bool is_closing = at[1] == '/';
    const char *start = at + 1 + is_closing;
    const char *name = text_from((Bytes){start, strcspn(start, " \t\n/>")});
    if (!is_closing && (!g_ascii_strcasecmp(name, "script") || !g_ascii_strcasecmp(name, "style")))
        at = skip_past(at, text_format("</%s", name));
    else if (strcasestr(BLOCKS, text_format(" %s ", name)))
        output->gap = '\n';
    else if (!g_ascii_strcasecmp(name, "td") || !g_ascii_strcasecmp(name, "th"))
        add_character(output, ' ');
    return skip_past(at, ">");
}

const char *html_to_text(const char *html)
{
    Output output = {0};
    for (const char *at = html; *at;) {
        if (*at == '<' && (g_ascii_isalpha(at[1]) || at[1] == '/' || at[1] == '!')) {
            at = take_tag(&output, at);
        } else if (*at == '&') {
            at = take_entity(&output, at);
        } else {
            add_character(&output, g_utf8_get_char(at));
            at = g_utf8_next_char(at);
        }
    }
    return buffer_text(&output.text);
}
