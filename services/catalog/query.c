#include "services/catalog/query.h"

#include <glib.h>

#include "services/catalog/opensearch.h"

enum {
    DEFAULT_PAGE_SIZE = 50,
    MAX_WORDS = 12,
    MAX_FACET_VALUES = 30,
};

void query_normalize(ProductQuery *query)
{
    query->q = g_strstrip(text_copy(query->q));
    query->category = text_fold(query->category);
    query->limit = query->limit ? query->limit : DEFAULT_PAGE_SIZE;
    if (query->sort == PRODUCT_ORDER_UNSPECIFIED || query->sort == PRODUCT_ORDER_RELEVANCE)
        query->sort = *query->q ? PRODUCT_ORDER_RELEVANCE : PRODUCT_ORDER_TITLE;
}

/* A cursor is the JSON [sort, forgives_typos, [value, handle]], in base64url. */
const char *search_cursor(const Search *search, json_t *sort_values)
{
    Bytes json = bytes_of(
        json_dumps(json_pack("[i, b, O]", search->query->sort, search->forgives_typos, sort_values),
                   JSON_COMPACT));
    char *cursor = scope_own(g_base64_encode(json.data, json.length), g_free);
    g_strdelimit(g_strdelimit(cursor, "+", '-'), "/", '_');
    return g_strdelimit(cursor, "=", '\0');
}

static bool suits_order(const json_t *value, ProductOrder order)
{
    if (order == PRODUCT_ORDER_TITLE)
        return json_is_string(value);
    return order == PRODUCT_ORDER_RELEVANCE ? json_is_number(value) : json_is_integer(value);
}

const Problem *search_begin(const ProductQuery *query, Time now, Search *search)
{
    *search = (Search){.query = query, .now = now};
    if (!*query->cursor)
        return NULL;

    char *padded =
        g_strdelimit(g_strdelimit(text_format("%s==", query->cursor), "-", '+'), "_", '/');
    size_t length;
    const char *json = (char *)g_base64_decode_inplace(padded, &length);
    json_t *cursor = json_loadb(json, length, 0, NULL);
    int order = 0;
    int forgives_typos = 0;
    json_t *value = NULL;
    const char *handle;
    if (json_unpack(cursor, "[i, b, [o, s!]!]", &order, &forgives_typos, &value, &handle) != 0 ||
        order != (int)query->sort || !suits_order(value, query->sort))
        return problem_in_field("/cursor", "Must be the next_cursor of the same query.");

    search->forgives_typos = forgives_typos;
    search->after = json_array_get(cursor, 2);
    return NULL;
}

static json_t *term(const char *field, json_t *value)
{
    return json_pack("{s:{s:o}}", "term", field, value);
}

static json_t *any_of(const char *field, const char **values, size_t count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_string(values[i]));
    return json_pack("{s:{s:o}}", "terms", field, list);
}

static json_t *range(const char *field, const char *relation, int64_t bound)
{
    return json_pack("{s:{s:{s:I}}}", "range", field, relation, (json_int_t)bound);
}

static json_t *all_of(json_t *filters)
{
    return json_pack("{s:{s:o}}", "bool", "filter", filters);
}

static json_t *current_period(Time now)
{
    return json_pack("[o, o]", range("prices.from", "lte", now), range("prices.until", "gt", now));
}

static bool filters_by_price(const ProductQuery *query)
{
    return query->has_min_price || query->has_max_price || query->has_on_sale;
}

static bool sorts_by_price(const ProductQuery *query)
{
    return query->sort == PRODUCT_ORDER_PRICE_ASC || query->sort == PRODUCT_ORDER_PRICE_DESC;
}

static json_t *price_filter(const ProductQuery *query, Time now)
{
    json_t *period = current_period(now);
    if (query->has_min_price)
        json_array_append_new(period, range("prices.price", "gte", query->min_price));
    if (query->has_max_price)
        json_array_append_new(period, range("prices.price", "lte", query->max_price));
    if (query->has_on_sale)
        json_array_append_new(period, term("prices.on_sale", json_boolean(query->on_sale)));
    return json_pack("{s:{s:s, s:o}}", "nested", "path", "prices", "query", all_of(period));
}

static json_t *filters_of(const ProductQuery *query, Time now)
{
    json_t *filters = json_pack("[o]", term("listed", json_true()));
    if (*query->category)
        json_array_append_new(filters, term("category_key", json_string(query->category)));
    if (query->n_brand)
        json_array_append_new(filters, any_of("brand", query->brand, query->n_brand));
    for (size_t i = 0; i < query->n_tag; i++)
        json_array_append_new(filters, term("tag", json_string(query->tag[i])));
    if (query->n_attribute)
        json_array_append_new(filters, any_of("attribute", query->attribute, query->n_attribute));
    if (query->has_in_stock)
        json_array_append_new(filters, term("in_stock", json_boolean(query->in_stock)));
    if (filters_by_price(query))
        json_array_append_new(filters, price_filter(query, now));
    return filters;
}

static json_t *word_match(const char *word, bool forgives_typos)
{
    json_t *as_typed =
        json_pack("{s:{s:s, s:s, s:s, s:[s, s, s, s, s, s]}}", "multi_match", "query", word,
                  "operator", "and", "type", "most_fields", "fields", "title^4",
                  "title.beginnings^2", "labels", "words", "words.tr", "words.en");
    if (!forgives_typos)
        return as_typed;

    json_t *nearly =
        json_pack("{s:{s:s, s:s, s:s, s:i, s:[s, s]}}", "multi_match", "query", word, "operator",
                  "and", "fuzziness", "AUTO", "max_expansions", 10, "fields", "title^2", "words");
    return json_pack("{s:{s:[o, o]}}", "bool", "should", as_typed, nearly);
}

static bool has_letter_or_digit(const char *word)
{
    while (*word && !g_unichar_isalnum(g_utf8_get_char(word)))
        word = g_utf8_next_char(word);
    return *word != '\0';
}

/* Each word is matched alone, so that one may be a beginning and the next have another ending. */
static json_t *word_matches(const Search *search)
{
    json_t *matches = json_array();
    g_auto(GStrv) words = g_strsplit(search->query->q, " ", -1);
    for (char **word = words; *word && json_array_size(matches) < MAX_WORDS; word++)
        if (has_letter_or_digit(*word))
            json_array_append_new(matches, word_match(*word, search->forgives_typos));

    if (*search->query->q && json_array_size(matches) == 0)
        json_array_append_new(matches, json_pack("{s:{}}", "match_none"));
    return matches;
}

static json_t *first_sort(const Search *search)
{
    ProductOrder order = search->query->sort;
    if (sorts_by_price(search->query))
        return json_pack("{s:{s:s, s:{s:s, s:o}}}", "prices.price", "order",
                         order == PRODUCT_ORDER_PRICE_ASC ? "asc" : "desc", "nested", "path",
                         "prices", "filter", all_of(current_period(search->now)));
    if (order == PRODUCT_ORDER_NEWEST)
        return json_pack("{s:s}", "created_at", "desc");
    return json_string(order == PRODUCT_ORDER_RELEVANCE ? "_score" : "title_key");
}

/* A product that is not on the page now may be on it when its price changes. */
static json_t *next_price_change(Time now)
{
    json_t *coming = json_pack("{s:o, s:{s:{s:{s:s}}}}", "filter", range("prices.from", "gt", now),
                               "aggs", "first", "min", "field", "prices.from");
    json_t *periods =
        json_pack("{s:{s:s}, s:{s:o}}", "nested", "path", "prices", "aggs", "coming", coming);
    return json_pack("{s:{}, s:{s:{s:o, s:{s:o}}}}", "global", "aggs", "changing", "filter",
                     range("last_price_change", "gt", now), "aggs", "periods", periods);
}

static json_t *aggregations_of(const Search *search)
{
    json_t *aggregations = json_object();
    const MessageType *facets = &product_facets__descriptor;
    for (size_t i = 0; !search->after && i < facets->n_fields; i++) {
        const char *field = facets->fields[i].name;
        json_object_set_new(
            aggregations, field,
            json_pack("{s:{s:s, s:i}}", "terms", "field", field, "size", MAX_FACET_VALUES));
    }
    if (filters_by_price(search->query) || sorts_by_price(search->query))
        json_object_set_new(aggregations, "everything", next_price_change(search->now));
    return aggregations;
}

json_t *search_body(const Search *search)
{
    json_t *query = json_pack("{s:{s:o, s:o}}", "bool", "filter",
                              filters_of(search->query, search->now), "must", word_matches(search));
    return json_pack("{s:o, s:[o, s], s:I, s:O*, s:o, s:[s], s:b}", "query", query, "sort",
                     first_sort(search), "handle", "size", (json_int_t)search->query->limit + 1,
                     "search_after", search->after, "aggs", aggregations_of(search),
                     "stored_fields", "card", "track_total_hits", true);
}
