/* Many products at once. A file may know only part of a product, so it adds and never removes. */
#include <stdlib.h>
#include <string.h>

#include "common/base/slug.h"
#include "common/store/store.h"
#include "services/catalog/handlers.h"
#include "services/catalog/listing.h"

static const char *handle_for(Change *change, const ImportedProduct *item)
{
    if (*item->handle)
        return item->handle;

    const char *sku = item->product->skus[0];
    const SkuOffer *offer = change_open(change, &offers, sku);
    if (offer->n_handles)
        return offer->handles[0];

    const char *slug = slug_of(sku);
    bool is_free = *slug && !listing_is_live(change_get(change, &listings, slug));
    return is_free ? slug : slug_with_digest(sku);
}

static int compare_skus(const void *left, const void *right)
{
    return strcmp((*(Product__AttributesEntry *const *)left)->key,
                  (*(Product__AttributesEntry *const *)right)->key);
}

static void merge_variants(Product *product, const Product *known)
{
    const char **skus = NULL;
    size_t n_skus = 0;
    for (size_t i = 0; i < known->n_skus; i++)
        PUSH(skus, n_skus, known->skus[i]);
    for (size_t i = 0; i < product->n_skus; i++)
        if (!texts_have(known->skus, known->n_skus, product->skus[i]))
            PUSH(skus, n_skus, product->skus[i]);
    product->skus = skus;
    product->n_skus = n_skus;

    for (size_t i = 0; i < known->n_attributes; i++)
        if (!attributes_of(product, known->attributes[i]->key))
            APPEND(product, attributes, known->attributes[i]);
    if (product->n_attributes)
        qsort((void *)product->attributes, product->n_attributes, sizeof(void *), compare_skus);
}

static Product *merged(const ImportedProduct *item, const Product *known)
{
    Product *product = message_copy(item->product);
    merge_variants(product, known);
    if (item->title_is_of_sku && product->n_skus > item->product->n_skus)
        product->title = known->title;
    product->description = text_or(product->description, known->description);
    product->category = text_or(product->category, known->category);
    product->brand = text_or(product->brand, known->brand);
    if (!product->n_tags) {
        product->tags = known->tags;
        product->n_tags = known->n_tags;
    }
    if (!product->n_images) {
        product->images = known->images;
        product->n_images = known->n_images;
    }
    if (!product->has_hidden)
        product_set_hidden(product, known->hidden);
    return product;
}

static const Problem *import_item(Change *change, const Importing *importing, size_t index)
{
    const ImportedProduct *item = importing->import->items[index];
    const char *handle = handle_for(change, item);
    const Listing *listing = change_open(change, &listings, handle);
    bool is_new = !listing_is_live(listing);
    Product *product = is_new ? message_copy(item->product) : merged(item, listing->product);

    const char *at = text_format("/items/%zu", index);
    const Problem *problem = codec_check(product)
                                 ? problem_in_field(at, "The product would have too many SKUs.")
                                 : product_check(product, handle, at);
    if (!problem && listing_save(change, handle, product))
        *(is_new ? &importing->result->created : &importing->result->updated) += 1;
    return problem;
}

const Problem *decide_import(Change *change, void *input)
{
    Importing *importing = input;
    importing->result = product_import_result_new();
    for (size_t i = 0; i < importing->import->n_items; i++) {
        const Problem *problem = import_item(change, importing, i);
        if (problem)
            return problem;
    }
    return importing->import->dry_run ? problem_new(409, "dry_run", "It was a dry run.") : NULL;
}

const Problem *import_products(Request *request)
{
    Importing importing = {.import = request->input};
    const Problem *problem = store_run(decide_import, &importing);
    return problem && !problem_is(problem, "dry_run") ? problem : reply(request, importing.result);
}
