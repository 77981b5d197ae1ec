/* What a buyer sees of a product, at one moment and at their own prices. It is pure. */
#pragma once

#include "common/price/price.h"
#include "services/catalog/state.pb-c.h"

/* These lower `valid_until` to the next start or end of a campaign. A guest needs no `lookup`. */
ProductCard *display_card(const Display *display, const PriceContext *buyer, Time *valid_until);
ProductView *display_view(const Display *display, const PriceContext *buyer, Time *valid_until);

/* A copy with only what display_card needs. */
Display *display_for_lists(const Display *display);
