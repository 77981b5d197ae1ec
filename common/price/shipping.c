#include "common/price/shipping.h"

ShippingMethods *shipping_methods_of(const PriceRule *rule)
{
    if (rule && rule->body_case == PRICE_RULE__BODY_SHIPPING)
        return rule->shipping;

    ShippingMethods__MethodsEntry *standard =
        message_new(&shipping_methods__methods_entry__descriptor);
    standard->key = STANDARD_SHIPPING;
    standard->value = shipping_method_new();
    standard->value->title = "Standard";
    shipping_method_set_price(standard->value, 0);

    ShippingMethods *methods = shipping_methods_new();
    APPEND(methods, methods, standard);
    return methods;
}

ShippingMethod *shipping_method_named(const ShippingMethods *methods, const char *id)
{
    for (size_t i = 0; i < methods->n_methods; i++) {
        if (text_equal(methods->methods[i]->key, id))
            return methods->methods[i]->value;
    }
    return NULL;
}

static bool serves(const ShippingTariff *rate, const char *country)
{
    for (size_t i = 0; i < rate->n_countries; i++) {
        if (text_equal(rate->countries[i], country))
            return true;
    }
    return rate->n_countries == 0 || text_is_empty(country);
}

bool shipping_price(const ShippingMethod *method, const char *country, int64_t grams,
                    int64_t *price)
{
    for (size_t i = 0; i < method->n_rates; i++) {
        const ShippingTariff *rate = method->rates[i];
        if (serves(rate, country) && (!rate->has_max_grams || grams <= rate->max_grams)) {
            *price = rate->price;
            return true;
        }
    }
    *price = method->price;
    return method->has_price;
}
