/* Shipping methods and their rates. */
#pragma once

#include "proto/pricing_rules.pb-c.h"

/* The default method. It is free until staff say otherwise. */
#define STANDARD_SHIPPING "standard"

/* The methods of the shipping rule, which may be NULL, with the standard one among them. */
ShippingMethods *shipping_methods_of(const PriceRule *rule);

/* NULL if there is none. */
ShippingMethod *shipping_method_named(const ShippingMethods *methods, const char *id);

/* False if the method does not take the parcel. An empty country fits every rate. */
bool shipping_price(const ShippingMethod *method, const char *country, int64_t grams,
                    int64_t *price);
