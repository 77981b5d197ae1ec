#include "services/pricing/variants.h"

#include <glib.h>
#include <string.h>

#include "common/codec/codec.h"
#include "services/pricing/cached_rules.h"

enum {
    /* The SKU, the quantity and 32 options. */
    MAX_PARAMETERS = 34
};

static bool sorts_before(Bytes left, Bytes right)
{
    int order = memcmp(left.data, right.data, MIN(left.length, right.length));
    return order ? order < 0 : left.length < right.length;
}

const char *variant_key(const char *target)
{
    Bytes sorted[MAX_PARAMETERS];
    size_t count = 0;
    const char *query = strchrnul(target, '?');
    for (const char *at = query; *at;) {
        const char *end = strchrnul(at + 1, '&');
        Bytes parameter = {at + 1, (size_t)(end - at - 1)};
        at = end;
        if (parameter.length == 0)
            continue;
        if (count == MAX_PARAMETERS)
            return NULL;

        size_t place = count++;
        for (; place > 0 && sorts_before(parameter, sorted[place - 1]); place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = parameter;
    }

    char *key = NEW_ARRAY(char, strlen(query) + 1);
    char *end = key;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            *end++ = '&';
        end = mempcpy(end, sorted[i].data, sorted[i].length);
    }
    return key;
}

VariantQuery *variant_from_key(const char *key)
{
    Pair *pairs = NULL;
    size_t count = 0;
    GUriParamsIter parameters;
    g_uri_params_iter_init(&parameters, key, -1, "&", G_URI_PARAMS_WWW_FORM);
    for (char *name, *value; g_uri_params_iter_next(&parameters, &name, &value, NULL);)
        PUSH(pairs, count, ((Pair){scope_own(name, g_free), scope_own(value, g_free)}));

    VariantQuery *variant;
    return codec_from_pairs(&variant_query__descriptor, pairs, count, &variant) ? NULL : variant;
}

QuoteRequest *variant_request(const VariantQuery *variant)
{
    Line *line = line_new();
    line->sku = variant->sku;
    line->quantity = variant->quantity;
    for (size_t i = 0; i < variant->n_options; i++) {
        Line__OptionsEntry *option = message_new(&line__options_entry__descriptor);
        option->key = variant->options[i]->key;
        option->value = variant->options[i]->value;
        APPEND(line, options, option);
    }

    QuoteRequest *request = quote_request_new();
    APPEND(request, lines, line);
    return request;
}

static const Problem *render(CacheLoad *load)
{
    const QuoteRequest *request = variant_request(load->input);
    Priced priced;
    const Problem *problem = price_from_cache(request, NULL, &priced);
    if (problem)
        return problem;

    RuleKeys sources = price_keys(request, NULL);
    load->tags = sources.keys;
    load->n_tags = sources.count;
    load->value = codec_to_json(priced.quote);
    load->expires_at = priced.valid_until == FOR_EVER ? 0 : priced.valid_until;
    return NULL;
}

static const Problem *render_all(CacheLoad *loads, size_t count)
{
    const Problem *problem = NULL;
    for (size_t i = 0; !problem && i < count; i++)
        problem = render(&loads[i]);
    return problem;
}

/* Rendering from a cached sheet is cheaper than a trip to Redis. */
static Cache rendered = {.name = "quotes", .load = render_all, .in_process_only = true};

const Problem *variant_quote(const char *key, const VariantQuery *variant, Bytes *json)
{
    CacheItem item = {.key = key, .input = variant};
    const Problem *problem = cache_get(&rendered, &item, 1);
    *json = item.value;
    return problem;
}

bool variant_peek(const char *key, Bytes *json)
{
    CacheItem item = {.key = key};
    bool is_here = cache_peek(&rendered, &item);
    *json = item.value;
    return is_here;
}
