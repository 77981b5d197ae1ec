/* Reads what a request brings: its path's parameters, query, headers and body. */
#include <string.h>

#include "common/http/exchange.h"

enum {
    MAX_IDEMPOTENCY_KEY = 255,
    MAX_QUERY_PAIRS = 256,
};

static const char *pairs_find(const Pairs *pairs, const char *name)
{
    for (size_t i = 0; i < pairs->count; i++) {
        if (strcmp(pairs->items[i].name, name) == 0)
            return pairs->items[i].value;
    }
    return NULL;
}

const char *request_parameter(const Request *request, const char *name)
{
    return pairs_find(&exchange_of(request)->parameters, name);
}

const char *request_query(const Request *request, const char *name)
{
    return pairs_find(&exchange_of(request)->query, name);
}

const char *request_header(const Request *request, const char *name)
{
    return MHD_lookup_connection_value(exchange_of(request)->connection, MHD_HEADER_KIND, name);
}

const char *request_bearer(const Request *request)
{
    static const char scheme[] = "Bearer ";

    const char *header = request_header(request, "Authorization");
    if (!header || g_ascii_strncasecmp(header, scheme, strlen(scheme)) != 0)
        return NULL;

    const char *token = header + strlen(scheme);
    token += strspn(token, " ");
    return *token ? token : NULL;
}

const char *request_target(const Request *request)
{
    return exchange_of(request)->target;
}

/* NULL if an escape is broken, or the result holds a NUL or is not UTF-8. */
static const char *percent_decode(const char *text, size_t length, char plus_means)
{
    char *decoded = NEW_ARRAY(char, length + 1);
    size_t size = 0;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '%') {
            decoded[size++] = (char)(text[i] == '+' ? plus_means : text[i]);
            continue;
        }
        if (i + 2 >= length || !g_ascii_isxdigit(text[i + 1]) || !g_ascii_isxdigit(text[i + 2]))
            return NULL;
        decoded[size++] =
            (char)(g_ascii_xdigit_value(text[i + 1]) * 16 + g_ascii_xdigit_value(text[i + 2]));
        i += 2;
    }
    return g_utf8_validate_len(decoded, size, NULL) ? decoded : NULL;
}

static bool has_control_character(const char *text)
{
    for (; *text; text = g_utf8_next_char(text)) {
        if (g_unichar_iscntrl(g_utf8_get_char(text)))
            return true;
    }
    return false;
}

static const Problem *decode_parameters(const char *pattern, const char *path, Pairs *parameters)
{
    for (const char *brace; (brace = strchr(pattern, '{'));) {
        path += brace - pattern;
        size_t length = strcspn(path, "/");
        Pair pair = {
            .name = text_from((Bytes){brace + 1, strcspn(brace + 1, "}")}),
            .value = percent_decode(path, length, '+'),
        };
        if (!pair.value || has_control_character(pair.value))
            return problem_new(400, "malformed_url",
                               "The path's {%s} must be percent-encoded UTF-8, without control "
                               "characters.",
                               pair.name);
        PUSH(parameters->items, parameters->count, pair);
        path += length;
        pattern = brace + strcspn(brace, "/");
    }
    return NULL;
}

static const Problem *decode_query(const char *target, Pairs *query)
{
    const char *part = strchrnul(target, '?');
    for (size_t length = 0; *part; part += length) {
        part++;
        length = strcspn(part, "&");
        if (length == 0)
            continue;

        size_t name_length = strcspn(part, "=&");
        size_t value_at = MIN(name_length + 1, length);
        Pair pair = {
            .name = percent_decode(part, name_length, ' '),
            .value = percent_decode(part + value_at, length - value_at, ' '),
        };
        if (!pair.name || !pair.value)
            return problem_new(400, "malformed_url",
                               "The query must be percent-encoded UTF-8, without NUL.");
        if (query->count == MAX_QUERY_PAIRS)
            return problem_new(400, "malformed_url", "The query has more than %d parameters.",
                               MAX_QUERY_PAIRS);
        PUSH(query->items, query->count, pair);
    }
    return NULL;
}

static const Problem *check_idempotency_key(const char *key)
{
    if (text_is_empty(key))
        return problem_new(400, "idempotency_key_missing",
                           "This route needs an Idempotency-Key header, such as a new UUID.");

    size_t length = 0;
    while (g_ascii_isprint(key[length]))
        length++;
    if (key[length] != '\0' || length > MAX_IDEMPOTENCY_KEY)
        return problem_new(400, "idempotency_key_invalid",
                           "An Idempotency-Key is at most %d printable ASCII characters.",
                           MAX_IDEMPOTENCY_KEY);
    return NULL;
}

/* A body may be left out where none of its fields is required. */
static const Problem *decode_absent_body(Request *request)
{
    const Problem *missing =
        codec_from_json(request->route->takes, bytes_of("{}"), &request->input);
    if (!missing)
        return NULL;

    Problem *problem = problem_new(400, "malformed_body", "This route needs a JSON body.");
    problem->errors = missing->errors;
    problem->n_errors = missing->n_errors;
    return problem;
}

static const Problem *decode_input(Exchange *exchange)
{
    Request *request = &exchange->request;
    const MessageType *type = request->route->takes;
    if (!type)
        return NULL;

    if (text_equal(request->method, "GET") || text_equal(request->method, "DELETE"))
        return codec_from_pairs(type, exchange->query.items, exchange->query.count,
                                &request->input);
    if (exchange->speaks_protobuf)
        return codec_from_protobuf(type, request->raw_body, &request->input);
    if (request->raw_body.length == 0)
        return decode_absent_body(request);
    return codec_from_json(type, request->raw_body, &request->input);
}

const Problem *request_decode(Request *request)
{
    Exchange *exchange = exchange_of(request);
    const Route *route = request->route;
    exchange->speaks_protobuf = route->access == ACCESS_SERVICE &&
                                text_equal(request_header(request, "Content-Type"), PROTOBUF_TYPE);

    const Problem *problem = decode_parameters(route->path, request->path, &exchange->parameters);
    if (!problem)
        problem = decode_query(exchange->target, &exchange->query);
    if (!problem && route->needs_idempotency_key)
        problem = check_idempotency_key(request_header(request, "Idempotency-Key"));
    return problem ? problem : decode_input(exchange);
}
