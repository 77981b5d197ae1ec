/* What a rule must satisfy beyond the bounds of each field. Each refusal names its field. */
#pragma once

#include "common/base/problem.h"
#include "proto/pricing_api.pb-c.h"

const Problem *check_sheet(const PriceSheet *sheet);
const Problem *check_import(const PriceImport *import);
const Problem *check_coupon_terms(const Coupon *coupon);
const Problem *check_campaign(const Campaign *campaign);
const Problem *check_price_list(const PriceList *list);
const Problem *check_shipping_method(const ShippingMethod *method);
