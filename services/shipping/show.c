/* What the warehouse reads. */
#include "common/store/store.h"
#include "services/shipping/shipment.h"

enum {
    DEFAULT_PAGE = 50,
    /* An order can have 2,000 lines, so a page also ends when it has grown this large. */
    MAX_PAGE_BYTES = 4 << 20,
};

Parcel *parcel_of(const Shipment *shipment)
{
    Parcel *parcel = NEW(Parcel);
    *parcel = *shipment->parcel;
    parcel->order_id = shipment->order_id;
    parcel->status = shipment->status;
    return parcel;
}

const Problem *show_parcel(Request *request)
{
    Shipment *shipment;
    const Problem *problem =
        store_read(&shipments, request_parameter(request, "order"), &shipment, NULL);
    if (problem)
        return problem;
    return shipment ? reply(request, parcel_of(shipment)) : problem_not_found("shipment");
}

/* Gives each shipment's state, and whether another follows it. */
static const Problem *select_page(ParcelStatus status, const PageRequest *page, Rows **rows)
{
    static const char query[] =
        "SELECT state, has_next FROM ("
        "    SELECT key, state,"
        "           lead(key) OVER by_key IS NOT NULL AS has_next,"
        "           sum(length(state)) OVER by_key - length(state) AS bytes_before"
        "    FROM shipments"
        "    WHERE status = $1 AND key > $2"
        "    WINDOW by_key AS (ORDER BY key ROWS UNBOUNDED PRECEDING)"
        "    ORDER BY key LIMIT $3"
        ") AS page "
        "WHERE bytes_before < $4 ORDER BY key";

    return sql_run(SQL(query, sql_text(enum_name(&parcel_status__descriptor, (int)status)),
                       sql_text(page->cursor),
                       sql_integer(page->limit ? page->limit : DEFAULT_PAGE),
                       sql_integer(MAX_PAGE_BYTES)),
                   rows);
}

const Problem *list_parcels(Request *request)
{
    const ParcelQuery *query = request->input;
    Rows *rows;
    const Problem *problem = select_page(query->status ? query->status : PARCEL_STATUS_READY,
                                         query->page ? query->page : page_request_new(), &rows);
    if (problem)
        return problem;

    ParcelList *list = parcel_list_new();
    for (size_t row = 0; row < rows_count(rows); row++) {
        const Shipment *shipment = rows_state(rows, row, 0, &shipment__descriptor);
        APPEND(list, items, parcel_of(shipment));
        list->next_cursor = rows_boolean(rows, row, 1) ? shipment->order_id : "";
    }
    return reply(request, list);
}
