/* Reading and setting one SKU. The ETag lets a recount fail if stock moved in between. */
#include <inttypes.h>
#include <string.h>

#include "common/store/store.h"
#include "services/stock/stock.h"

static const char *etag_of(const Level *level)
{
    return text_format("\"%" PRId64 "\"", level->revision);
}

/* The header may be a list, and a proxy that compresses marks the tag as weak. */
static bool matches(const Level *level, const char *if_match)
{
    return level->revision > 0 && (text_equal(if_match, "*") || strstr(if_match, etag_of(level)));
}

const Problem *decide_recount(Change *change, void *input)
{
    Recount *recount = input;
    Level *level = change_open(change, &levels, recount->sku);
    if (recount->if_match && !matches(level, recount->if_match))
        return problem_new(412, "precondition_failed",
                           "The stock has changed since that ETag. Read it again.");

    recount->level = level;
    return level_set(level, recount->sku, recount->setting);
}

static const Problem *check_recount(const Recount *recount)
{
    StockImportItem *item = stock_import_item_new();
    item->sku = recount->sku;
    const Problem *problem = codec_check(item);
    return problem ? problem : setting_check(recount->setting, "");
}

static const Problem *reply_level(Request *request, const char *sku, const Level *level)
{
    reply_header(request, "ETag", etag_of(level));
    return reply(request, level_view(level, sku));
}

const Problem *put_level(Request *request)
{
    Recount recount = {
        .sku = request_parameter(request, "sku"),
        .setting = request->input,
        .if_match = request_header(request, "If-Match"),
    };
    const Problem *problem = check_recount(&recount);
    if (problem)
        return problem;

    problem = store_run(decide_recount, &recount);
    return problem ? problem : reply_level(request, recount.sku, recount.level);
}

const Problem *get_level(Request *request)
{
    const char *sku = request_parameter(request, "sku");
    Level *level = NULL;
    const Problem *problem = store_read(&levels, sku, (void *)&level, NULL);
    if (problem)
        return problem;

    return level ? reply_level(request, sku, level) : problem_not_found("SKU");
}
