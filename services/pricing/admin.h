/* The routes by which staff manage rules, and the decisions behind them, which take an Edit. */
#pragma once

#include "services/pricing/rules.h"

Handler put_price, get_price, list_prices, delete_price, import_prices;
Handler put_coupon, get_coupon, list_coupons, delete_coupon;
Handler put_campaign, get_campaign, list_campaigns, delete_campaign;
Handler put_price_list, get_price_list, list_price_lists, delete_price_list;
Handler put_shipping_method, get_shipping_method, list_shipping_methods, delete_shipping_method;

Decision write_price, write_imported_prices, write_coupon, write_campaign, write_price_list,
    write_shipping_method;

/* A draft of the SKU's rule that has a body, and its saving, which deletes it if it is empty. */
PriceRule *sku_draft(Change *change, const char *sku);
void sku_save(Change *change, Edit *edit, PriceRule *draft);

/* The methods of the shipping rule, which may be NULL. So may `stamp`. */
ShippingMethodPage *shipping_page(const PriceRule *rule, RuleStamp *stamp);
