#include "common/store/store.h"
#include "services/stock/stock.h"

static const Problem *read_page(const Request *request, const Aggregate *aggregate, StorePage *page)
{
    const PageRequest *query = request->input;
    return store_list(aggregate, "", query->cursor, query->limit, page);
}

const Problem *list_levels(Request *request)
{
    StorePage rows;
    const Problem *problem = read_page(request, &levels, &rows);
    if (problem)
        return problem;

    StockLevelPage *page = stock_level_page_new();
    for (size_t i = 0; i < rows.count; i++)
        APPEND(page, items, level_view(rows.states[i], rows.keys[i]));
    page->next_cursor = rows.next_cursor;
    return reply(request, page);
}

static StockReservation *reservation_view(const Reservation *reservation, const char *order_id)
{
    StockReservation *view = stock_reservation_new();
    view->order_id = order_id;
    view->status = reservation->status;
    view->items = reservation->items;
    view->n_items = reservation->n_items;
    return view;
}

const Problem *list_reservations(Request *request)
{
    StorePage rows;
    const Problem *problem = read_page(request, &reservations, &rows);
    if (problem)
        return problem;

    StockReservationPage *page = stock_reservation_page_new();
    for (size_t i = 0; i < rows.count; i++)
        APPEND(page, items, reservation_view(rows.states[i], rows.keys[i]));
    page->next_cursor = rows.next_cursor;
    return reply(request, page);
}

const Problem *get_reservation(Request *request)
{
    const char *order_id = request_parameter(request, "order");
    Reservation *reservation = NULL;
    const Problem *problem = store_read(&reservations, order_id, (void *)&reservation, NULL);
    if (problem)
        return problem;
    if (!reservation)
        return problem_not_found("reservation");

    return reply(request, reservation_view(reservation, order_id));
}
