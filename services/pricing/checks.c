#include "services/pricing/checks.h"

#include <glib.h>

#include "common/price/options.h"
#include "services/pricing/rules.h"

static const Problem *check_tiers(const char *owner, PriceTier *const *tiers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        for (size_t earlier = 0; earlier < i; earlier++) {
            if (tiers[earlier]->from == tiers[i]->from)
                return problem_in_field(text_format("%s/tiers/%zu/from", owner, i),
                                        "Two tiers start at the same quantity.");
        }
    }
    return NULL;
}

static const Problem *check_option(const char *name, const OptionValues *option)
{
    const char *pointer = pointer_to_entry("/options", name);
    if (text_is_empty(name))
        return problem_in_field(pointer, "An option needs a name.");
    if (text_equal(name, "sku") || text_equal(name, "quantity"))
        return problem_in_field(pointer, "GET /v1/quote has a parameter of this name already.");
    if (!option || option->n_values == 0)
        return problem_in_field(pointer, "An option needs at least one value.");
    if (option_effect(option, ""))
        return problem_in_field(pointer, "A value needs a name.");
    return NULL;
}

static const Problem *check_value(const PriceSheet *sheet, const char *map, const char *name,
                                  const char *value)
{
    if (option_effect(sheet_option(sheet, name), value))
        return NULL;
    return problem_in_field(pointer_to_entry(map, name),
                            "`options` has no \"%s\" with the value \"%s\".", name, value);
}

static const Problem *check_forbidden(const PriceSheet *sheet, size_t position)
{
    const OptionCombination *combination = sheet->forbidden[position];
    const char *pointer = text_format("/forbidden/%zu", position);
    if (combination->n_options == 0)
        return problem_in_field(pointer, "An empty combination would forbid every line.");

    const Problem *problem = NULL;
    for (size_t i = 0; !problem && i < combination->n_options; i++)
        problem = check_value(sheet, pointer, combination->options[i]->key,
                              combination->options[i]->value);
    return problem;
}

static const Problem *check_required(const PriceSheet *sheet, size_t position)
{
    const char *name = sheet->required_options[position];
    if (sheet_option(sheet, name))
        return NULL;
    return problem_in_field(text_format("/required_options/%zu", position),
                            "`options` has no \"%s\".", name);
}

static const Problem *check_quantities(const PriceSheet *sheet)
{
    if (sheet->has_max_quantity &&
        sheet->max_quantity < MAX(sheet->min_quantity, sheet->quantity_step))
        return problem_in_field("/max_quantity", "It is below `min_quantity` or `quantity_step`.");
    if (sheet->has_quantity_step && sheet->min_quantity % sheet->quantity_step != 0)
        return problem_in_field("/min_quantity", "It must be a multiple of `quantity_step`.");
    return NULL;
}

const Problem *check_sheet(const PriceSheet *sheet)
{
    const Problem *problem = check_tiers("", sheet->tiers, sheet->n_tiers);
    for (size_t i = 0; !problem && i < sheet->n_options; i++)
        problem = check_option(sheet->options[i]->key, sheet->options[i]->value);
    for (size_t i = 0; !problem && i < sheet->n_defaults; i++)
        problem =
            check_value(sheet, "/defaults", sheet->defaults[i]->key, sheet->defaults[i]->value);
    for (size_t i = 0; !problem && i < sheet->n_required_options; i++)
        problem = check_required(sheet, i);
    for (size_t i = 0; !problem && i < sheet->n_forbidden; i++)
        problem = check_forbidden(sheet, i);
    return problem ? problem : check_quantities(sheet);
}

const Problem *check_import(const PriceImport *import)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < import->n_items; i++) {
        const char *sku = import->items[i]->sku;
        if (!g_hash_table_add(seen, (char *)sku))
            return problem_in_field(text_format("/items/%zu/sku", i),
                                    "The SKU \"%s\" is given twice.", sku);
    }
    return NULL;
}

static const Problem *check_period(Time starts_at, Time ends_at)
{
    if (ends_at && ends_at <= starts_at)
        return problem_in_field("/ends_at", "It must be later than `starts_at`.");
    return NULL;
}

const Problem *check_coupon_terms(const Coupon *coupon)
{
    if (coupon->has_percent && coupon->has_amount)
        return problem_in_field("/amount", "Give `percent` or `amount`, not both.");
    if (!coupon->has_percent && !coupon->has_amount && !coupon->free_shipping)
        return problem_in_field("/percent", "Give `percent`, `amount` or `free_shipping`.");
    return check_period(coupon->starts_at, coupon->ends_at);
}

const Problem *check_campaign(const Campaign *campaign)
{
    for (size_t i = 0; i < campaign->n_skus; i++) {
        if (text_is_empty(campaign->skus[i]))
            return problem_in_field(text_format("/skus/%zu", i), "A SKU cannot be empty.");
    }
    return check_period(campaign->starts_at, campaign->ends_at);
}

const Problem *check_price_list(const PriceList *list)
{
    for (size_t i = 0; i < list->n_prices; i++) {
        const char *sku = list->prices[i]->key;
        const AccountPrice *price = list->prices[i]->value;
        const char *pointer = pointer_to_entry("/prices", sku);
        if (text_is_empty(sku) || g_utf8_strlen(sku, -1) > MAX_SKU_LENGTH)
            return problem_in_field(pointer, "A SKU has 1 to %d characters.", MAX_SKU_LENGTH);
        if (!price)
            return problem_in_field(pointer, "Give the SKU a `price`.");

        const Problem *problem = check_tiers(pointer, price->tiers, price->n_tiers);
        if (problem)
            return problem;
    }
    return NULL;
}

const Problem *check_shipping_method(const ShippingMethod *method)
{
    if (!method->has_price && method->n_rates == 0)
        return problem_in_field("/price", "Give `price`, `rates` or both.");
    return NULL;
}
