#include "services/pricing/quotes.h"

#include "common/session/session.h"
#include "services/pricing/admin.h"
#include "services/pricing/cached_rules.h"
#include "services/pricing/popularity.h"
#include "services/pricing/variants.h"

/* A session that cannot be checked is a problem, never a guest. */
static const Problem *find_price_list(const Request *request, const char **price_list)
{
    const Session *session = NULL;
    const Problem *problem = session_find(request_bearer(request), &session);
    *price_list = session ? session->price_list : NULL;
    return problem;
}

static const Problem *reply_with_quote(Request *request, const QuoteRequest *lines,
                                       const char *price_list)
{
    Priced priced;
    const Problem *problem = price_from_cache(lines, price_list, &priced);
    return problem ? problem : reply(request, priced.quote);
}

static const Problem *reply_with_variant(Request *request, const char *key, Bytes json)
{
    popularity_count(key);
    return reply_bytes(request, "application/json", json);
}

bool reply_with_rendered_quote(Request *request)
{
    if (request_bearer(request))
        return false;

    const char *key = variant_key(request_target(request));
    Bytes json;
    if (!key || !variant_peek(key, &json))
        return false;

    reply_with_variant(request, key, json);
    return true;
}

const Problem *get_quote(Request *request)
{
    const char *price_list;
    const Problem *problem = find_price_list(request, &price_list);
    if (problem)
        return problem;

    const char *key = variant_key(request_target(request));
    if (price_list || !key)
        return reply_with_quote(request, variant_request(request->input), price_list);

    Bytes json;
    problem = variant_quote(key, request->input, &json);
    return problem ? problem : reply_with_variant(request, key, json);
}

const Problem *post_quote(Request *request)
{
    const char *price_list;
    const Problem *problem = find_price_list(request, &price_list);
    return problem ? problem : reply_with_quote(request, request->input, price_list);
}

const Problem *get_public_sheet(Request *request)
{
    SheetForBuyers *view = sheet_for_buyers_new();
    const PriceRule *rule;
    const Problem *problem = read_id(request, "sku", MAX_SKU_LENGTH, &view->sku);
    if (problem)
        return problem;

    problem = cached_rule(sku_key(view->sku), &rule);
    if (problem)
        return problem;
    if (!priced_sku(rule))
        return problem_not_found("price");

    view->sheet = rule->sku->sheet;
    return reply(request, view);
}

const Problem *get_public_shipping_methods(Request *request)
{
    const PriceRule *rule;
    const Problem *problem = cached_rule(SHIPPING_KEY, &rule);
    return problem ? problem : reply(request, shipping_page(rule, NULL));
}
