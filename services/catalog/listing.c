#include "services/catalog/listing.h"

#include <glib.h>
#include <string.h>

#include "common/codec/codec.h"
#include "common/price/stored_rules.h"
#include "proto/catalog_events.pb-c.h"
#include "proto/stock_events.pb-c.h"
#include "services/catalog/indexer.h"
#include "services/catalog/pages.h"

enum {
    MAX_HANDLE_LENGTH = 255,
    /* Its event must fit in a Kafka record. */
    MAX_PRODUCT_BYTES = 256 << 10,
};

const Aggregate listings = {"listings", &listing__descriptor, COLUMNS("deleted", "unindexed")};
const Aggregate offers = {"offers", &sku_offer__descriptor, NULL};

VariantAttributes *attributes_of(const Product *product, const char *sku)
{
    for (size_t i = 0; i < product->n_attributes; i++)
        if (text_equal(product->attributes[i]->key, sku))
            return product->attributes[i]->value;
    return NULL;
}

bool listing_is_live(const Listing *listing)
{
    return listing && listing->product;
}

static bool fits_in_address(const char *handle)
{
    return g_utf8_strlen(handle, -1) <= MAX_HANDLE_LENGTH && !strchr(handle, '/') &&
           !text_equal(handle, ".") && !text_equal(handle, "..");
}

const Problem *product_check(const Product *product, const char *handle, const char *at)
{
    if (!fits_in_address(handle))
        return problem_in_field(text_format("%s/handle", at),
                                "Must be one part of an address: no /, and at most %d characters.",
                                MAX_HANDLE_LENGTH);
    for (size_t i = 0; i < product->n_skus; i++)
        if (!*product->skus[i] || texts_have(product->skus, i, product->skus[i]))
            return problem_in_field(text_format("%s/skus/%zu", at, i), "Is empty, or comes twice.");
    for (size_t i = 0; i < product->n_tags; i++)
        if (!*product->tags[i] || strchr(product->tags[i], ','))
            return problem_in_field(text_format("%s/tags/%zu", at, i), "Is empty, or has a comma.");
    for (size_t i = 0; i < product->n_attributes; i++)
        if (!texts_have(product->skus, product->n_skus, product->attributes[i]->key))
            return problem_in_field(text_format("%s/attributes", at), "%s is not among the skus.",
                                    product->attributes[i]->key);
    if (message_pack(product).length > MAX_PRODUCT_BYTES)
        return problem_in_field(at, "The product is over %d bytes.", MAX_PRODUCT_BYTES);
    return NULL;
}

static void note_category(Listing *listing)
{
    const char *category = listing->product ? listing->product->category : "";
    if (*category && !texts_have(listing->categories, listing->n_categories, category))
        APPEND(listing, categories, category);
}

static void mark_unindexed(Change *change, Listing *listing)
{
    listing->revision++;
    listing->unindexed = true;
    note_category(listing);
    indexer_wake(change);
}

static void link_skus(Change *change, const char *handle, const Product *product, bool is_listed)
{
    for (size_t i = 0; product && i < product->n_skus; i++) {
        SkuOffer *offer = change_open(change, &offers, product->skus[i]);
        size_t others = 0;
        for (size_t known = 0; known < offer->n_handles; known++)
            if (!text_equal(offer->handles[known], handle))
                offer->handles[others++] = offer->handles[known];
        offer->n_handles = others;
        if (is_listed)
            APPEND(offer, handles, handle);
    }
}

bool listing_save(Change *change, const char *handle, Product *product)
{
    Listing *listing = change_open(change, &listings, handle);
    if (product)
        product_set_hidden(product, product->hidden);
    if (product && listing->product
            ? bytes_equal(message_pack(product), message_pack(listing->product))
            : product == listing->product)
        return false;

    link_skus(change, handle, listing->product, false);
    link_skus(change, handle, product, true);
    note_category(listing);
    if (!listing->product)
        listing->created_at = change_now(change);
    listing->product = product;
    listing->deleted = !product;
    mark_unindexed(change, listing);
    return true;
}

static void mark_products_of(Change *change, const SkuOffer *offer)
{
    for (size_t i = 0; i < offer->n_handles; i++)
        mark_unindexed(change, change_open(change, &listings, offer->handles[i]));
}

static const Problem *copy_account_price(Change *change, const Event *event)
{
    const PriceRule *rule = event->message;
    AccountPriceCopied *copied = account_price_copied_new();
    copied->version = rule->version;
    change_publish(change, ACCOUNT_PRICES_TOPIC, rule->key, copied);
    return on_price_rule(change, event);
}

const Problem *on_pricing_rule(Change *change, const Event *event)
{
    const PriceRule *rule = event->message;
    if (g_str_has_prefix(rule->key, ACCOUNT_PRICE_KEY_PREFIX))
        return copy_account_price(change, event);
    if (!g_str_has_prefix(rule->key, SKU_KEY_PREFIX))
        return NULL;

    SkuOffer *offer = change_open(change, &offers, rule->key + strlen(SKU_KEY_PREFIX));
    if (offer->price_version < rule->version) {
        offer->price_version = rule->version;
        offer->pricing = priced_sku(rule) ? rule->sku : NULL;
        mark_products_of(change, offer);
    }
    return NULL;
}

/* Pages show no counts, so a sale that leaves some stock costs no page its cache entry. */
const Problem *on_stock_level(Change *change, const Event *event)
{
    const StockLevelChanged *level = event->message;
    SkuOffer *offer = change_open(change, &offers, level->sku);
    if (offer->stock_version >= level->version)
        return NULL;

    bool in_stock = !level->tracked || level->available > 0;
    if (in_stock != offer->in_stock)
        mark_products_of(change, offer);
    offer->stock_version = level->version;
    offer->in_stock = in_stock;
    return NULL;
}
