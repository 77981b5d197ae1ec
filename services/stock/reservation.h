/* What one order holds. It is held, and then released or shipped, once. */
#pragma once

#include "services/stock/level.h"

extern const Aggregate reservations;

/* Sorts the items by SKU, and adds up those of one SKU. */
void reservation_merge_items(Reservation *reservation);

/* NULL if the order has no such SKU. */
ReservedItem *reservation_item(const Reservation *reservation, const char *sku);

/* Applies the movement to the level of each item. */
void reservation_move(Change *change, const Reservation *reservation, Movement *movement);
