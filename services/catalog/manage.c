/* Staff write and read products, one at a time. */
#include "common/store/store.h"
#include "proto/shop.pb-c.h"
#include "services/catalog/handlers.h"
#include "services/catalog/listing.h"

enum {
    DEFAULT_PAGE_SIZE = 50
};

static StaffProduct *view_of(const char *handle, Product *product)
{
    StaffProduct *view = staff_product_new();
    view->handle = handle;
    view->product = product;
    return view;
}

static const Problem *decide_save(Change *change, void *input)
{
    const StaffProduct *wanted = input;
    bool has_changed = listing_save(change, wanted->handle, wanted->product);
    return has_changed || wanted->product ? NULL : problem_not_found("product");
}

const Problem *put_product(Request *request)
{
    StaffProduct *wanted = view_of(request_parameter(request, "handle"), request->input);
    const Problem *problem = product_check(wanted->product, wanted->handle, "");
    if (!problem)
        problem = store_run(decide_save, wanted);
    return problem ? problem : reply(request, wanted);
}

const Problem *delete_product(Request *request)
{
    return store_run(decide_save, view_of(request_parameter(request, "handle"), NULL));
}

const Problem *get_product_for_staff(Request *request)
{
    const char *handle = request_parameter(request, "handle");
    Listing *listing = NULL;
    const Problem *problem = store_read(&listings, handle, (void *)&listing, NULL);
    if (problem)
        return problem;

    return listing_is_live(listing) ? reply(request, view_of(handle, listing->product))
                                    : problem_not_found("product");
}

const Problem *list_products_for_staff(Request *request)
{
    const PageRequest *wanted = request->input;
    int64_t limit = wanted->limit ? wanted->limit : DEFAULT_PAGE_SIZE;
    Rows *rows;
    const Problem *problem = sql_run(SQL("SELECT key, state FROM listings"
                                         " WHERE key > $1 AND NOT deleted"
                                         " ORDER BY key LIMIT $2",
                                         sql_text(wanted->cursor), sql_integer(limit + 1)),
                                     &rows);
    if (problem)
        return problem;

    StaffProductPage *page = staff_product_page_new();
    for (size_t row = 0; row < rows_count(rows) && row < (size_t)limit; row++) {
        const Listing *listing = rows_state(rows, row, 1, &listing__descriptor);
        APPEND(page, items, view_of(rows_text(rows, row, 0), listing->product));
    }
    if (rows_count(rows) > page->n_items)
        page->next_cursor = page->items[page->n_items - 1]->handle;
    return reply(request, page);
}
