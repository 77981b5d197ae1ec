#include "services/catalog/search.h"

#include "common/base/scope.h"
#include "services/catalog/document.h"
#include "services/catalog/opensearch.h"
#include "services/catalog/query.h"

enum {
    MAX_CATEGORIES = 10000
};

static const Problem *add_displays(CachedPage *page, json_t *hits, size_t limit, const char *field)
{
    for (size_t i = 0; i < MIN(json_array_size(hits), limit); i++) {
        const json_t *stored = JSON_AT(json_array_get(hits, i), "fields", field);
        Display *display = display_decode(json_string_value(json_array_get(stored, 0)));
        if (!display)
            return problem_new(500, "damaged_index", "Run `pazar catalog reindex`.");
        APPEND(page, displays, display);
    }
    return NULL;
}

static const char *bucket_key(json_t *bucket)
{
    const char *spelt_out = json_string_value(JSON_AT(bucket, "key_as_string"));
    return text_or(spelt_out, text_or(json_string_value(JSON_AT(bucket, "key")), ""));
}

static FacetValue **facet_values(json_t *answer, const char *field, size_t *count)
{
    FacetValue **values = NULL;
    const json_t *buckets = JSON_AT(answer, "aggregations", field, "buckets");
    for (size_t i = 0; i < json_array_size(buckets); i++) {
        FacetValue *value = facet_value_new();
        value->value = bucket_key(json_array_get(buckets, i));
        value->count = json_integer_value(JSON_AT(json_array_get(buckets, i), "doc_count"));
        PUSH(values, *count, value);
    }
    return values;
}

static ProductFacets *facets_of(json_t *answer)
{
    ProductFacets *facets = product_facets_new();
    facets->category = facet_values(answer, "category", &facets->n_category);
    facets->brand = facet_values(answer, "brand", &facets->n_brand);
    facets->tag = facet_values(answer, "tag", &facets->n_tag);
    facets->attribute = facet_values(answer, "attribute", &facets->n_attribute);
    facets->in_stock = facet_values(answer, "in_stock", &facets->n_in_stock);
    return facets;
}

static int64_t total_of(json_t *answer)
{
    return json_integer_value(JSON_AT(answer, "hits", "total", "value"));
}

static ProductPage *frame_of(const Search *search, json_t *answer)
{
    ProductPage *frame = product_page_new();
    frame->total = total_of(answer);
    frame->approximate = search->forgives_typos && frame->total > 0;
    frame->facets = search->after ? NULL : facets_of(answer);

    const json_t *hits = JSON_AT(answer, "hits", "hits");
    size_t limit = (size_t)search->query->limit;
    if (json_array_size(hits) > limit)
        frame->next_cursor =
            search_cursor(search, JSON_AT(json_array_get(hits, limit - 1), "sort"));
    return frame;
}

const Problem *search_products(const ProductQuery *query, CachedPage *page)
{
    Search search;
    json_t *answer = NULL;
    const Problem *problem = search_begin(query, time_now(), &search);
    if (!problem)
        problem = opensearch_search(search_body(&search), &answer);
    if (!problem && *query->q && !search.after && total_of(answer) == 0) {
        search.forgives_typos = true;
        problem = opensearch_search(search_body(&search), &answer);
    }
    if (problem)
        return problem;

    const json_t *next_change = JSON_AT(answer, "aggregations", "everything", "changing", "periods",
                                        "coming", "first", "value");
    if (json_is_number(next_change))
        page->valid_until = (Time)json_number_value(next_change);
    page->frame = frame_of(&search, answer);
    return add_displays(page, JSON_AT(answer, "hits", "hits"), (size_t)query->limit, "card");
}

const Problem *search_product(const char *handle, CachedPage *page)
{
    const json_t *body =
        json_pack("{s:{s:{s:[{s:{s:s}}, {s:{s:b}}]}}, s:[s]}", "query", "bool", "filter", "term",
                  "handle", handle, "term", "listed", true, "stored_fields", "detail");
    json_t *answer;
    const Problem *problem = opensearch_search(body, &answer);
    return problem ? problem : add_displays(page, JSON_AT(answer, "hits", "hits"), 1, "detail");
}

/* Spellings that differ only in case are one category, named by the commonest. */
const Problem *search_categories(CategoryPage *categories)
{
    const json_t *body =
        json_pack("{s:i, s:{s:{s:{s:s, s:i, s:{s:s}}, s:{s:{s:{s:s, s:i}}}}}}", "size", 0, "aggs",
                  "categories", "terms", "field", "category_key", "size", MAX_CATEGORIES, "order",
                  "_key", "asc", "aggs", "names", "terms", "field", "category", "size", 1);
    json_t *answer = NULL;
    const Problem *problem = opensearch_search(body, &answer);
    const json_t *buckets = JSON_AT(answer, "aggregations", "categories", "buckets");
    for (size_t i = 0; i < json_array_size(buckets); i++) {
        json_t *bucket = json_array_get(buckets, i);
        Category *category = category_new();
        category->name = bucket_key(json_array_get(JSON_AT(bucket, "names", "buckets"), 0));
        category->count = json_integer_value(JSON_AT(bucket, "doc_count"));
        APPEND(categories, items, category);
    }
    return problem;
}
