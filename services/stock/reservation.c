#include "services/stock/reservation.h"

#include <stdlib.h>
#include <string.h>

const Aggregate reservations = {
    .table = "reservations",
    .type = &reservation__descriptor,
    .columns = COLUMNS("status", "released_at"),
};

static int compare_sku(const void *sku, const void *item)
{
    return strcmp(sku, (*(ReservedItem *const *)item)->sku);
}

static int compare_items(const void *left, const void *right)
{
    return compare_sku((*(ReservedItem *const *)left)->sku, right);
}

void reservation_merge_items(Reservation *reservation)
{
    ReservedItem **items = reservation->items;
    qsort((void *)items, reservation->n_items, sizeof(ReservedItem *), compare_items);

    size_t kept = 0;
    for (size_t i = 0; i < reservation->n_items; i++) {
        if (kept > 0 && text_equal(items[kept - 1]->sku, items[i]->sku))
            items[kept - 1]->quantity += items[i]->quantity;
        else
            items[kept++] = items[i];
    }
    reservation->n_items = kept;
}

ReservedItem *reservation_item(const Reservation *reservation, const char *sku)
{
    ReservedItem **found = (ReservedItem **)bsearch(
        sku, (void *)reservation->items, reservation->n_items, sizeof(ReservedItem *), compare_sku);
    return found ? *found : NULL;
}

void reservation_move(Change *change, const Reservation *reservation, Movement *movement)
{
    for (size_t i = 0; i < reservation->n_items; i++) {
        const ReservedItem *item = reservation->items[i];
        Level *level = change_get(change, &levels, item->sku);
        if (level)
            movement(level, item->quantity);
    }
}
