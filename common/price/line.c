#include "common/price/line.h"

#include <inttypes.h>

#include "common/price/money.h"
#include "common/price/options.h"

const SkuPricing *priced_sku(const PriceRule *rule)
{
    bool is_priced = rule && rule->body_case == PRICE_RULE__BODY_SKU && rule->sku->sheet;
    return is_priced ? rule->sku : NULL;
}

static const AccountPrice *find_account_price(const PriceContext *context, const char *sku)
{
    if (text_is_empty(context->price_list))
        return NULL;
    const PriceRule *rule =
        context->lookup(context->source, account_price_key(context->price_list, sku));
    return rule && rule->body_case == PRICE_RULE__BODY_ACCOUNT_PRICE ? rule->account_price : NULL;
}

static const SkuCampaign *best_campaign(const SkuPricing *pricing, Time now, Time *valid_until)
{
    const SkuCampaign *best = NULL;
    for (size_t i = 0; i < pricing->n_campaigns; i++) {
        const SkuCampaign *campaign = pricing->campaigns[i];
        if (campaign->ends_at <= now)
            continue;

        bool is_running = campaign->starts_at <= now;
        Time boundary = is_running ? campaign->ends_at : campaign->starts_at;
        if (boundary < *valid_until)
            *valid_until = boundary;
        if (is_running && (!best || campaign->percent > best->percent))
            best = campaign;
    }
    return best;
}

ListedPrice price_listed(const SkuPricing *pricing, Time now)
{
    ListedPrice listed = {pricing->sheet->price, pricing->sheet->price, FOR_EVER};
    const SkuCampaign *campaign = best_campaign(pricing, now, &listed.valid_until);
    if (campaign)
        listed.current -= money_percent(listed.regular, campaign->percent);
    return listed;
}

static const Problem *check_quantity(const PriceSheet *sheet, int64_t quantity)
{
    if (quantity < sheet->min_quantity)
        return problem_in_field("/quantity", "The smallest quantity is %" PRId64 ".",
                                sheet->min_quantity);
    if (sheet->max_quantity && quantity > sheet->max_quantity)
        return problem_in_field("/quantity", "The largest quantity is %" PRId64 ".",
                                sheet->max_quantity);
    if (sheet->quantity_step && quantity % sheet->quantity_step != 0)
        return problem_in_field("/quantity", "The quantity must be a multiple of %" PRId64 ".",
                                sheet->quantity_step);
    return NULL;
}

/* One way to price the line: publicly, or from the account's list. */
typedef struct Offer {
    int64_t price;
    int64_t tier; /* 0 below the first */
    Wide subtotal;
} Offer;

static Offer tier_for(int64_t quantity, int64_t price, PriceTier *const *tiers, size_t count)
{
    Offer offer = {.price = price};
    for (size_t i = 0; i < count; i++) {
        if (tiers[i]->from <= quantity && tiers[i]->from > offer.tier)
            offer = (Offer){.price = tiers[i]->price, .tier = tiers[i]->from};
    }
    return offer;
}

/* Counting in halves keeps all of the fraction that rounding half up can depend on. */
static Wide subtotal_at(int64_t price, const Choice *choice, int64_t quantity, int64_t per)
{
    Wide halves = money_scale((Wide)2 * price * quantity, choice->factors, choice->n_factors);
    halves += (Wide)2 * choice->add * quantity;
    return (halves + per) / ((Wide)2 * per) + choice->setup;
}

/* An account's price does not stack with a campaign. It gives way to one that is cheaper. */
static bool campaign_beats(const SkuCampaign *campaign, Offer listed, Offer own)
{
    if (!campaign || listed.subtotal > MAX_AMOUNT)
        return false;
    int64_t discount = money_percent((int64_t)listed.subtotal, campaign->percent);
    return listed.subtotal - discount < own.subtotal;
}

const Problem *price_line(const PriceContext *context, int64_t room, QuoteLine *quoted,
                          Time *valid_until)
{
    const char *sku = quoted->line->sku;
    int64_t quantity = quoted->line->quantity;
    const SkuPricing *pricing = priced_sku(context->lookup(context->source, sku_key(sku)));
    const AccountPrice *account = find_account_price(context, sku);
    if (!pricing)
        return problem_in_field("/sku", "The SKU \"%s\" is not for sale.", sku);

    const PriceSheet *sheet = pricing->sheet;
    Choice choice;
    const Problem *problem = options_choose(sheet, quoted, &choice);
    if (!problem)
        problem = check_quantity(sheet, quantity);
    if (problem)
        return problem;

    int64_t per = sheet->per ? sheet->per : 1;
    const SkuCampaign *campaign = best_campaign(pricing, context->now, valid_until);
    Offer offer = tier_for(quantity, sheet->price, sheet->tiers, sheet->n_tiers);
    offer.subtotal = subtotal_at(offer.price, &choice, quantity, per);
    if (account) {
        Offer own = tier_for(quantity, account->price, account->tiers, account->n_tiers);
        own.subtotal = subtotal_at(own.price, &choice, quantity, per);
        if (!campaign_beats(campaign, offer, own)) {
            offer = own;
            campaign = NULL;
            quoted->price_list = context->price_list;
        }
    }
    if (offer.subtotal > room)
        return problem_in_field("/quantity", "This comes to more than an order can cost.");

    quoted->title = text_or(sheet->title, sku);
    quoted->tax_rate = sheet->tax_rate;
    quoted->weight_grams = (sheet->weight_grams * quantity + per - 1) / per;
    quoted->subtotal = (int64_t)offer.subtotal;
    if (offer.tier)
        quote_line_set_tier(quoted, offer.tier);
    if (campaign) {
        quoted->campaign = campaign->id;
        quoted->discount = money_percent(quoted->subtotal, campaign->percent);
    }
    return NULL;
}
