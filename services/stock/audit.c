#include "services/stock/audit.h"

#include <glib.h>

#include "services/stock/reservation.h"

static void testify(AuditFacts *facts, const void *state)
{
    const Reservation *reservation = state;
    AuditReservation *told = facts->reservation = audit_reservation_new();
    told->status = reservation->status;
    told->goods = audit_goods_new();
    for (size_t i = 0; i < reservation->n_items; i++)
        audit_add_goods(told->goods, reservation->items[i]->sku, reservation->items[i]->quantity);
}

const Problem *audit_reservations(Request *request)
{
    return audit_reply_facts(request, &reservations, testify);
}

static void record_reserved(Tally *tally, const char *sku, const void *state)
{
    const Level *level = state;
    tally_counter(tally, sku)->recorded = level->reserved;
}

static void count_held(Tally *tally, const char *, const void *state)
{
    const Reservation *reservation = state;
    for (size_t i = 0; i < reservation->n_items; i++)
        tally_counter(tally, reservation->items[i]->sku)->counted +=
            reservation->items[i]->quantity;
}

const Problem *audit_levels(Request *request)
{
    return audit_reply_recount(request, (Census){&levels, "true", record_reserved},
                               (Census){&reservations, "status = 'held'", count_held});
}
