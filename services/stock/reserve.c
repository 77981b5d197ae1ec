#include "common/store/store.h"
#include "services/stock/stock.h"

/* More than any order can ask for, and too little for a request's sum to overflow. */
static const int64_t max_quantity = INT64_C(1000000000000);

const Problem *reserving_from(const ReserveRequest *request, Reserving *reserving)
{
    Reservation *wanted = reservation_new();
    wanted->status = RESERVATION_STATUS_HELD;
    for (size_t i = 0; i < request->n_items; i++) {
        ReservedItem *item = reserved_item_new();
        item->sku = request->items[i]->sku;
        item->quantity = request->items[i]->quantity;
        if (item->quantity < 1 || item->quantity > max_quantity)
            return problem_in_field(text_format("/items/%zu/quantity", i), "Is out of range.");
        APPEND(wanted, items, item);
    }
    reservation_merge_items(wanted);
    *reserving = (Reserving){.order_id = request->order_id, .wanted = wanted};
    return NULL;
}

static ReserveReply *find_short_skus(Change *change, const Reservation *wanted)
{
    ReserveReply *reply = reserve_reply_new();
    for (size_t i = 0; i < wanted->n_items; i++) {
        const ReservedItem *item = wanted->items[i];
        if (!level_covers(change_get(change, &levels, item->sku), item->quantity))
            APPEND(reply, short_skus, item->sku);
    }
    return reply;
}

const Problem *decide_reserve(Change *change, void *input)
{
    Reserving *reserving = input;
    const Reservation *earlier = change_get(change, &reservations, reserving->order_id);
    if (earlier && earlier->status == RESERVATION_STATUS_RELEASED)
        return problem_new(409, "released", "This order's stock was already released.");

    reserving->reply = earlier ? reserve_reply_new() : find_short_skus(change, reserving->wanted);
    if (earlier || reserving->reply->n_short_skus > 0)
        return NULL;

    reservation_move(change, reserving->wanted, level_reserve);
    change_put(change, &reservations, reserving->order_id, reserving->wanted);
    return NULL;
}

const Problem *reserve_stock(Request *request)
{
    Reserving reserving;
    const Problem *problem = reserving_from(request->input, &reserving);
    if (problem)
        return problem;

    problem = store_run(decide_reserve, &reserving);
    return problem ? problem : reply(request, reserving.reply);
}
