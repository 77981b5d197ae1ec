#include "services/catalog/pages.h"

#include "common/base/secret.h"
#include "common/codec/codec.h"
#include "proto/catalog_events.pb-c.h"
#include "services/catalog/display.h"
#include "services/catalog/listing.h"
#include "services/catalog/query.h"
#include "services/catalog/search.h"

/* The tag of pages that any product may appear on. */
#define ALL_PRODUCTS "products"

static const char *product_tag(const char *handle)
{
    return text_format("product:%s", handle);
}

static const char *category_tag(const char *category)
{
    return text_format("category:%s", text_fold(category));
}

static void set_body(CachedPage *page, const void *message)
{
    Bytes json = codec_to_json(message);
    page->json = (ProtobufCBinaryData){json.length, (uint8_t *)json.data};
    page->etag = text_format("\"%s\"", digest_of(json));
}

const CachedPage *page_render(const CachedPage *page, const PriceContext *buyer)
{
    CachedPage *rendered = cached_page_new();
    *rendered = *page;
    if (!page->frame) {
        set_body(rendered, display_view(page->displays[0], buyer, &rendered->valid_until));
        return rendered;
    }

    ProductPage list = *page->frame;
    for (size_t i = 0; i < page->n_displays; i++)
        APPEND(&list, items, display_card(page->displays[i], buyer, &rendered->valid_until));
    set_body(rendered, &list);
    return rendered;
}

static void keep(CacheLoad *load, const CachedPage *page)
{
    load->value = message_pack(page);
    load->expires_at = page->valid_until == FOR_EVER ? 0 : page->valid_until;
}

static CachedPage *lasting_page(void)
{
    CachedPage *page = cached_page_new();
    page->valid_until = FOR_EVER;
    return page;
}

/* These caches are asked for one key at a time. */
static const Problem *load_list(CacheLoad *load, size_t count)
{
    (void)count;
    const ProductQuery *query = load->input;
    APPEND(load, tags, *query->category ? category_tag(query->category) : ALL_PRODUCTS);

    CachedPage *page = lasting_page();
    const Problem *problem = search_products(query, page);
    if (!problem)
        keep(load, page_render(page, &(PriceContext){.now = time_now()}));
    return problem;
}

static const Problem *load_product(CacheLoad *load, size_t count)
{
    (void)count;
    APPEND(load, tags, product_tag(load->key));

    CachedPage *page = lasting_page();
    const Problem *problem = search_product(load->key, page);
    if (!problem && page->n_displays)
        keep(load, page_render(page, &(PriceContext){.now = time_now()}));
    return problem;
}

static const Problem *load_categories(CacheLoad *load, size_t count)
{
    (void)count;
    APPEND(load, tags, ALL_PRODUCTS);

    CategoryPage *categories = category_page_new();
    const Problem *problem = search_categories(categories);
    if (problem)
        return problem;

    CachedPage *page = lasting_page();
    set_body(page, categories);
    keep(load, page);
    return NULL;
}

static Cache lists = {"product-lists", load_list, &cached_page__descriptor, .serves_stale = true,
                      .max_bytes = 64 << 20};
static Cache products = {"products", load_product, &cached_page__descriptor, .serves_stale = true};
static Cache categories = {"categories", load_categories, &cached_page__descriptor,
                           .serves_stale = true};

const Problem *pages_list(ProductQuery *query, CacheItem *item)
{
    query_normalize(query);
    *item = (CacheItem){.key = text_from(codec_to_json(query)), .input = query};
    return cache_get(&lists, item, 1);
}

const Problem *pages_product(const char *handle, CacheItem *item)
{
    *item = (CacheItem){.key = handle};
    return cache_get(&products, item, 1);
}

const Problem *pages_categories(CacheItem *item)
{
    *item = (CacheItem){.key = "all"};
    return cache_get(&categories, item, 1);
}

/* Most products of a batch share their lists with the one before. */
static void add_shared_tag(CacheTags *old, const char *tag)
{
    if (!texts_have(old->tags, old->n_tags, tag))
        APPEND(old, tags, tag);
}

static void tag_product(CacheTags *old, const char *handle, const char **in, size_t n_categories)
{
    add_shared_tag(old, ALL_PRODUCTS);
    for (size_t i = 0; i < n_categories; i++)
        add_shared_tag(old, category_tag(in[i]));
    APPEND(old, tags, product_tag(handle));
}

void pages_drop(const char *const *handles, Listing *const *changed, size_t count)
{
    CacheTags old = {0};
    for (size_t i = 0; i < count; i++)
        tag_product(&old, handles[i], changed[i]->categories, changed[i]->n_categories);
    cache_drop(old.tags, old.n_tags);
}

void pages_tag_event(const Event *event, CacheTags *old)
{
    ProductChanged *changed;
    if (text_equal(event->topic, ACCOUNT_PRICES_TOPIC))
        APPEND(old, tags, event->key);
    else if (!codec_from_protobuf(&product_changed__descriptor, event->payload, &changed))
        tag_product(old, changed->handle, changed->categories, changed->n_categories);
}
