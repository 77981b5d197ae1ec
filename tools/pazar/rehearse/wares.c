#include "tools/pazar/rehearse/wares.h"

#include "common/base/buffer.h"
#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

enum {
    HOT_WARES = 30,
    MAX_WARES = 300,
    VARIANTS_TRIED = 12,
    QUANTITIES_TRIED = 3,
};

static json_int_t integer_or(const json_t *object, const char *key, json_int_t if_absent)
{
    const json_t *value = json_object_get(object, key);
    return json_is_integer(value) ? json_integer_value(value) : if_absent;
}

static json_int_t quantity_of(const json_t *sheet, size_t steps)
{
    json_int_t step = integer_or(sheet, "quantity_step", 1);
    json_int_t least = integer_or(sheet, "min_quantity", step);
    json_int_t quantity = least + (json_int_t)steps * step;
    return quantity <= integer_or(sheet, "max_quantity", quantity) ? quantity : least;
}

static const char *value_after(json_t *values, const char *start, size_t steps)
{
    void *value = json_object_iter_at(values, start);
    value = value ? value : json_object_iter(values);
    for (size_t i = 0; i < steps; i++) {
        value = json_object_iter_next(values, value);
        value = value ? value : json_object_iter(values);
    }
    return json_object_iter_key(value);
}

/* The variant's number is read as digits, each of which moves one option on from its default. */
static json_t *line_of(const json_t *sheet, size_t variant)
{
    json_t *chosen = json_object();
    size_t digits = variant / QUANTITIES_TRIED;
    const char *name;
    json_t *values;
    json_object_foreach(json_object_get(sheet, "options"), name, values)
    {
        size_t count = MAX(json_object_size(values), 1);
        const char *usual = json_text(json_object_get(sheet, "defaults"), name);
        json_object_set(chosen, name, json_string(value_after(values, usual, digits % count)));
        digits /= count;
    }
    return json_pack("{s:s, s:I, s:o}", "sku", json_text(sheet, "sku"), "quantity",
                     quantity_of(sheet, variant % QUANTITIES_TRIED), "options", chosen);
}

static const char *quote_path(const json_t *line)
{
    Buffer path = {0};
    buffer_add_format(&path, "/v1/quote?sku=%s&quantity=%s", text_for_url(json_text(line, "sku")),
                      json_text(line, "quantity"));
    const char *name;
    json_t *value;
    json_object_foreach(json_object_get(line, "options"), name, value) buffer_add_format(
        &path, "&%s=%s", text_for_url(name), text_for_url(json_string_value(value)));
    return buffer_text(&path);
}

static bool wares_have(const Wares *wares, const char *sku)
{
    for (size_t i = 0; i < wares->n_items; i++)
        if (text_equal(wares->items[i].sku, sku))
            return true;
    return false;
}

/* Pricing says which variants it forbids, and a SKU that has no other is left out. */
static const Problem *add_ware(Wares *wares, const json_t *sheet, bool is_hot)
{
    Ware ware = {json_text(sheet, "sku"), is_hot, .other_quantity = quantity_of(sheet, 1)};
    if (wares_have(wares, ware.sku))
        return NULL;

    for (size_t variant = 0; variant < (is_hot ? VARIANTS_TRIED : 1); variant++) {
        json_t *line = line_of(sheet, variant);
        const char *path = quote_path(line);
        if (texts_have(ware.quotes, ware.n_quotes, path))
            continue;
        const Problem *refusal = gateway_call("GET", path, NULL, NULL);
        if (problem_is_transient(refusal))
            return refusal;
        if (!refusal) {
            APPEND(&ware, quotes, path);
            ware.line = ware.line ? ware.line : line;
        }
    }
    if (ware.line) {
        APPEND(wares, items, ware);
        wares->n_hot += is_hot;
    }
    return NULL;
}

static const Problem *add_hot_sku(Wares *wares, const char *sku)
{
    json_t *sheet;
    const Problem *problem =
        gateway_call("GET", text_format("/admin/v1/prices/%s", text_for_url(sku)), NULL, &sheet);
    if (problem_is(problem, "not_found") || text_is_empty(sku))
        return problem_in_usage("The SKU \"%s\" has no price.", sku);
    if (!problem)
        problem = add_ware(wares, sheet, true);
    if (!problem && !wares_have(wares, sku))
        return problem_failed("Pricing refuses every variant of %s that was tried.", sku);
    return problem;
}

static const Problem *add_campaigns(Wares *wares)
{
    json_t *page;
    const Problem *problem = gateway_call("GET", "/admin/v1/campaigns?limit=1000", NULL, &page);
    const json_t *campaigns = problem ? NULL : json_object_get(page, "items");
    for (size_t i = 0; i < json_array_size(campaigns); i++) {
        const json_t *campaign = json_array_get(campaigns, i);
        const json_t *skus = json_object_get(campaign, "skus");
        Time end;
        if (!time_parse(json_text(campaign, "ends_at"), &end) || end < time_now())
            continue;
        for (size_t j = 0; j < json_array_size(skus) && wares->n_hot < HOT_WARES; j++) {
            problem = add_hot_sku(wares, json_string_value(json_array_get(skus, j)));
            if (problem_is_transient(problem))
                return problem;
        }
    }
    return campaigns ? NULL : problem;
}

static const Problem *add_first_prices(Wares *wares)
{
    json_t *page;
    const Problem *problem =
        gateway_call("GET", text_format("/admin/v1/prices?limit=%d", MAX_WARES), NULL, &page);
    const json_t *sheets = problem ? NULL : json_object_get(page, "items");
    for (size_t i = 0; !problem && i < json_array_size(sheets); i++)
        problem = add_ware(wares, json_array_get(sheets, i), wares->n_hot < HOT_WARES);
    return problem;
}

const Problem *wares_find(char **skus, Wares *wares)
{
    *wares = (Wares){0};
    const Problem *problem = skus ? NULL : add_campaigns(wares);
    if (!skus && !problem)
        problem = add_first_prices(wares);
    for (; !problem && skus && *skus; skus++)
        problem = add_hot_sku(wares, *skus);

    if (!problem && wares->n_hot == 0)
        return problem_failed("The shop has nothing to quote. Import a catalog first.");
    return problem;
}
