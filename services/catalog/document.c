#include "services/catalog/document.h"

#include "common/base/slug.h"
#include "services/catalog/display.h"
#include "services/catalog/listing.h"

static const char *display_encode(const Display *display)
{
    Bytes packed = message_pack(display);
    return scope_own(g_base64_encode(packed.data, packed.length), g_free);
}

Display *display_decode(const char *stored)
{
    if (text_is_empty(stored))
        return NULL;

    size_t length = 0;
    const guchar *packed = scope_own(g_base64_decode(stored, &length), g_free);
    Display *display = message_unpack(&display__descriptor, (Bytes){packed, length});
    return display && display->product ? display : NULL;
}

static Display *display_of(const char *handle, Product *product, GHashTable *offers_by_sku)
{
    Display *display = display_new();
    display->handle = handle;
    display->product = product;
    for (size_t i = 0; i < product->n_skus; i++) {
        const SkuOffer *offer = g_hash_table_lookup(offers_by_sku, product->skus[i]);
        if (!offer || !offer->pricing)
            continue;

        OfferedSku *offered = offered_sku_new();
        offered->sku = product->skus[i];
        offered->pricing = offer->pricing;
        offered->in_stock = offer->in_stock;
        APPEND(display, skus, offered);
    }
    return display;
}

/* The index knows every price to come, so a campaign starts and ends without any write. */
static void add_prices(SearchDocument *document, const Display *display, Time now)
{
    for (Time from = 0; display->n_skus && from != FOR_EVER;) {
        PricePeriod *period = price_period_new();
        period->from = document->last_price_change = from;
        period->until = FOR_EVER;
        const ProductCard *card =
            display_card(display, &(PriceContext){.now = MAX(from, now)}, &period->until);
        period->price = card->price;
        period->on_sale = card->price < card->regular_price;
        APPEND(document, prices, period);
        document->in_stock = card->in_stock;
        from = period->until;
    }
}

static void add_attributes(SearchDocument *document, const Product *product)
{
    for (size_t sku = 0; sku < product->n_attributes; sku++) {
        const VariantAttributes *attributes = product->attributes[sku]->value;
        for (size_t i = 0; attributes && i < attributes->n_values; i++) {
            const char *value = attributes->values[i]->value;
            const char *attribute = text_format("%s:%s", attributes->values[i]->key, value);
            if (!texts_have(document->attribute, document->n_attribute, attribute)) {
                APPEND(document, attribute, attribute);
                APPEND(document, attribute_values, value);
            }
        }
    }
}

SearchDocument *document_of(const char *handle, const Listing *listing, GHashTable *offers_by_sku,
                            Time now)
{
    SearchDocument *document = search_document_new();
    document->handle = handle;
    document->listed = listing_is_live(listing) && !listing->product->hidden;
    if (!document->listed)
        return document;

    Product *product = listing->product;
    document->title = product->title;
    document->title_key = text_or(slug_of(product->title), product->title);
    document->description = product->description;
    document->skus = product->skus;
    document->n_skus = product->n_skus;
    document->category = product->category;
    document->category_key = text_fold(product->category);
    document->brand = product->brand;
    document->tag = product->tags;
    document->n_tag = product->n_tags;
    document->created_at = listing->created_at;
    add_attributes(document, product);

    const Display *display = display_of(handle, product, offers_by_sku);
    const Display *brief = display_for_lists(display);
    add_prices(document, brief, now);
    document->card = display_encode(brief);
    document->detail = display_encode(display);
    return document;
}
