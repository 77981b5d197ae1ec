/*
 * jansson would round 0.1 to a double, and fail the whole text on 2^63 without saying in which
 * field. So each number that is not a short integer reaches it as a real that gives the number's
 * offset in the source, where the reader finds the digits.
 */
#include "common/codec/document.h"

#include <glib.h>
#include <string.h>

#include "common/codec/codec.h"
#include "common/codec/decimal.h"

enum {
    MAX_SHORT_INTEGER_LENGTH = 18
};

/* jansson takes over 200 bytes for a `{}`, so a body's size alone is a poor bound on its memory. */
constexpr size_t MAX_VALUES = 1'000'000;

typedef struct Scan {
    const char *text;
    size_t length;
    /* The text up to `copied`, with offsets in place of numbers. Mostly it stays empty. */
    Buffer rewritten;
    size_t copied;
    size_t values;
} Scan;

static size_t skip_string(const Scan *scan, size_t quote)
{
    size_t at = quote + 1;
    while (at < scan->length && scan->text[at] != '"')
        at += scan->text[at] == '\\' ? 2 : 1;
    return at + 1;
}

static bool is_in_number(char character)
{
    return g_ascii_isdigit(character) || (character && strchr("+-.eE", character));
}

static size_t skip_number(Scan *scan, size_t start)
{
    size_t end = start + 1;
    bool is_integer = true;
    for (; end < scan->length && is_in_number(scan->text[end]); end++)
        is_integer = is_integer && g_ascii_isdigit(scan->text[end]);

    Bytes literal = {scan->text + start, end - start};
    if (is_integer && literal.length <= MAX_SHORT_INTEGER_LENGTH)
        return end;

    /* A malformed number is left for jansson to refuse. */
    if (decimal_length(literal) == literal.length) {
        buffer_add(&scan->rewritten, scan->text + scan->copied, start - scan->copied);
        buffer_add_integer(&scan->rewritten, (int64_t)start);
        buffer_add_text(&scan->rewritten, ".0");
        scan->copied = end;
    }
    return end;
}

static bool opens_onto_value(const Scan *scan, size_t at)
{
    const char *pair = scan->text + at;
    return at + 1 < scan->length &&
           ((pair[0] == '{' && pair[1] != '}') || (pair[0] == '[' && pair[1] != ']'));
}

/* False if it nests too deeply. */
static bool scan_text(Scan *scan)
{
    int64_t depth = 0;
    for (size_t at = 0; at < scan->length && depth <= MAX_JSON_DEPTH;) {
        char character = scan->text[at];
        if (character == '"') {
            at = skip_string(scan, at);
        } else if (character == '-' || g_ascii_isdigit(character)) {
            at = skip_number(scan, at);
        } else {
            depth += (character == '{' || character == '[');
            depth -= (character == '}' || character == ']');
            scan->values += character == ',' || opens_onto_value(scan, at);
            at++;
        }
    }
    return depth <= MAX_JSON_DEPTH;
}

static const Problem *malformed(const json_error_t *error)
{
    /* The excerpt may be of a password, or of a rewritten number. */
    const char *excerpt = strstr(error->text, " near ");
    bool keeps_excerpt = !excerpt || json_error_code(error) == json_error_duplicate_key;
    int length = keeps_excerpt ? (int)strlen(error->text) : (int)(excerpt - error->text);
    return problem_new(400, "malformed_body", "The body is not valid JSON: %.*s, on line %d.",
                       length, error->text, error->line);
}

const Problem *document_parse(Bytes json, Document *document)
{
    if (json.length == 0)
        json = bytes_of("{}");
    document->source = json;

    Scan scan = {.text = json.data, .length = json.length};
    if (!scan_text(&scan))
        return problem_new(422, "invalid_field", "The JSON is nested more than %d deep.",
                           MAX_JSON_DEPTH);
    if (scan.values > MAX_VALUES)
        return problem_new(422, "invalid_field", "The JSON has more than %zu values.", MAX_VALUES);
    if (scan.copied > 0) {
        buffer_add(&scan.rewritten, scan.text + scan.copied, scan.length - scan.copied);
        json = buffer_bytes(&scan.rewritten);
    }

    json_error_t error;
    document->root =
        json_loadb(json.data, json.length, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL, &error);
    return document->root ? NULL : malformed(&error);
}

Bytes document_literal(const Document *document, const json_t *real)
{
    size_t offset = (size_t)json_real_value(real);
    Bytes rest = {(const char *)document->source.data + offset, document->source.length - offset};
    return (Bytes){rest.data, decimal_length(rest)};
}
