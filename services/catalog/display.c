#include "services/catalog/display.h"

#include <glib.h>

#include "services/catalog/listing.h"

static const AccountPrice *account_price(const PriceContext *buyer, const char *sku)
{
    const PriceRule *rule =
        buyer->price_list ? buyer->lookup(buyer->source, account_price_key(buyer->price_list, sku))
                          : NULL;
    return rule && rule->body_case == PRICE_RULE__BODY_ACCOUNT_PRICE ? rule->account_price : NULL;
}

static void apply_account_price(ProductVariant *variant, const AccountPrice *own)
{
    variant->price = variant->regular_price = own->price;
    variant->sheet = message_copy(variant->sheet);
    price_sheet_set_price(variant->sheet, own->price);
    variant->sheet->tiers = own->tiers;
    variant->sheet->n_tiers = own->n_tiers;
}

static ProductVariant *priced_variant(const OfferedSku *offered, const PriceContext *buyer,
                                      Time *valid_until)
{
    ListedPrice listed = price_listed(offered->pricing, buyer->now);
    *valid_until = MIN(*valid_until, listed.valid_until);

    ProductVariant *variant = product_variant_new();
    variant->sku = offered->sku;
    variant->sheet = offered->pricing->sheet;
    variant->title = text_or(variant->sheet->title, offered->sku);
    variant->price = listed.current;
    variant->regular_price = listed.regular;
    variant->in_stock = offered->in_stock;

    /* As in a quote, an account's price gives way to a campaign that is cheaper. */
    const AccountPrice *own = account_price(buyer, offered->sku);
    if (own && !(listed.current < listed.regular && listed.current < own->price))
        apply_account_price(variant, own);
    return variant;
}

static bool is_better_offer(const ProductVariant *variant, const ProductVariant *best)
{
    if (variant->in_stock != best->in_stock)
        return variant->in_stock;
    return variant->price < best->price;
}

ProductCard *display_card(const Display *display, const PriceContext *buyer, Time *valid_until)
{
    const ProductVariant *best = NULL;
    for (size_t i = 0; i < display->n_skus; i++) {
        const ProductVariant *variant = priced_variant(display->skus[i], buyer, valid_until);
        if (!best || is_better_offer(variant, best))
            best = variant;
    }

    const Product *product = display->product;
    ProductCard *card = product_card_new();
    card->handle = display->handle;
    card->title = product->title;
    card->category = product->category;
    card->brand = product->brand;
    card->image = product->n_images ? product->images[0] : "";
    card->per = best && best->sheet->per ? best->sheet->per : 1;
    if (best) {
        product_card_set_price(card, best->price);
        product_card_set_regular_price(card, best->regular_price);
        card->in_stock = best->in_stock;
    }
    return card;
}

ProductView *display_view(const Display *display, const PriceContext *buyer, Time *valid_until)
{
    const Product *product = display->product;
    ProductView *view = product_view_new();
    view->card = display_card(display, buyer, valid_until);
    view->description = product->description;
    view->tags = product->tags;
    view->n_tags = product->n_tags;
    view->images = product->images;
    view->n_images = product->n_images;
    view->skus = product->skus;
    view->n_skus = product->n_skus;
    for (size_t i = 0; i < display->n_skus; i++) {
        ProductVariant *variant = priced_variant(display->skus[i], buyer, valid_until);
        variant->attributes = attributes_of(product, variant->sku);
        APPEND(view, variants, variant);
    }
    return view;
}

static OfferedSku *without_choices(const OfferedSku *offered)
{
    OfferedSku *brief = offered_sku_new();
    *brief = *offered;
    brief->pricing = sku_pricing_new();
    *brief->pricing = *offered->pricing;
    brief->pricing->sheet = price_sheet_new();
    price_sheet_set_price(brief->pricing->sheet, offered->pricing->sheet->price);
    if (offered->pricing->sheet->per)
        price_sheet_set_per(brief->pricing->sheet, offered->pricing->sheet->per);
    return brief;
}

Display *display_for_lists(const Display *display)
{
    Display *brief = display_new();
    brief->handle = display->handle;
    brief->product = product_new();
    brief->product->title = display->product->title;
    brief->product->category = display->product->category;
    brief->product->brand = display->product->brand;
    brief->product->images = display->product->images;
    brief->product->n_images = MIN(display->product->n_images, 1);
    for (size_t i = 0; i < display->n_skus; i++)
        APPEND(brief, skus, without_choices(display->skus[i]));
    return brief;
}
