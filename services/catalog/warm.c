/* Loads the pages that a rush of buyers lands on. */
#include <glib.h>
#include <stdlib.h>

#include "services/catalog/handlers.h"
#include "services/catalog/pages.h"
#include "services/catalog/search.h"

enum {
    MAX_WARMED_CATEGORIES = 500
};

static int compare_sizes(const void *left, const void *right)
{
    int64_t difference = (*(Category *const *)right)->count - (*(Category *const *)left)->count;
    return (difference > 0) - (difference < 0);
}

static const Problem *warm_first_page(const char *category)
{
    ProductQuery *query = product_query_new();
    query->category = category;
    return pages_list(query, &(CacheItem){0});
}

const Problem *warm_categories(Request *request)
{
    CategoryPage *categories = category_page_new();
    const Problem *problem = search_categories(categories);
    if (!problem)
        problem = pages_categories(&(CacheItem){0});
    if (!problem)
        problem = warm_first_page("");
    if (categories->n_items > MAX_WARMED_CATEGORIES)
        qsort((void *)categories->items, categories->n_items, sizeof(void *), compare_sizes);

    CategoryWarmReport *report = category_warm_report_new();
    report->categories = (int64_t)MIN(categories->n_items, MAX_WARMED_CATEGORIES);
    for (int64_t i = 0; !problem && i < report->categories; i++)
        problem = warm_first_page(categories->items[i]->name);
    return problem ? problem : reply(request, report);
}
