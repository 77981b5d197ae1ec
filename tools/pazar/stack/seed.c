#include "tools/pazar/stack/seed.h"

#include <string.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/orderable.h"
#include "tools/pazar/print.h"

#define PRICES "/admin/v1/prices/"

static bool is_served(const char *path)
{
    for (const Manifest **service = services_chosen(); *service; service++)
        for (char **route = (*service)->routes; *route; route++)
            if (g_str_has_prefix(path, *route))
                return true;
    return false;
}

/* The smallest line that the price sheet allows, with the first value of each option. */
static json_t *sample_line(const char *sku, const json_t *sheet)
{
    json_t *chosen = json_object();
    json_t *options = json_object_get(sheet, "options");
    for (void *at = json_object_iter(options); at; at = json_object_iter_next(options, at)) {
        const char *value = json_object_iter_key(json_object_iter(json_object_iter_value(at)));
        json_object_set_new(chosen, json_object_iter_key(at), json_string(value));
    }
    json_int_t least = json_integer_value(json_object_get(sheet, "min_quantity"));
    return json_pack("{s:s, s:I, s:o}", "sku", sku, "quantity", MAX(least, 1), "options", chosen);
}

static const Problem *replay(const char *text, json_t *samples)
{
    json_error_t error;
    json_t *request = json_loads(text, 0, &error);
    if (!request)
        return problem_failed("A line of the demo shop is not JSON: %s.", error.text);

    const char *path = json_text(request, "path");
    if (!is_served(path))
        return NULL;

    /* A 409 is something that an interrupted first run has already made. */
    const json_t *body = json_object_get(request, "body");
    const Problem *problem = gateway_call(json_text(request, "method"), path, body, NULL);
    if (problem && problem->status != 409)
        return problem_failed("The demo shop's %s was refused: %s", path, problem->detail);

    if (g_str_has_prefix(path, PRICES)) {
        g_autofree char *sku = g_uri_unescape_string(path + strlen(PRICES), NULL);
        json_array_append_new(samples, sample_line(sku, body));
    }
    return NULL;
}

static const Problem *replay_file(const char *name, json_t *samples)
{
    const char *path = text_format("%s/deploy/demo/%s", home.checkout, name);
    const char *requests = "";
    const Problem *problem = file_exists(path) ? file_read(path, &requests) : NULL;
    for (char **line = list_from(requests, "\n"); *line && !problem; line++)
        problem = replay(*line, samples);
    return problem;
}

static const Problem *fill_shop(void)
{
    json_t *samples = json_array();
    const Problem *problem = replay_file("shop.jsonl", samples);
    if (!problem)
        problem = replay_file("customers.jsonl", samples);
    if (!problem)
        problem = replay_file("products.jsonl", samples);
    if (problem || !json_array_size(samples))
        return problem;

    json_t *basket = json_pack("{s:O}", "lines", samples);
    problem = gateway_call("POST", "/v1/quotes", basket, NULL);
    return problem || !is_served("/v1/orders") ? problem : wait_until_orderable(samples);
}

void seed_set_wanted(bool wanted)
{
    g_key_file_set_boolean(home.state, "stack", "wants-demo-shop", wanted);
}

const Problem *seed_if_wanted(void)
{
    if (!g_key_file_get_boolean(home.state, "stack", "wants-demo-shop", NULL))
        return NULL;

    print_progress("Filling the demo shop");
    const Problem *problem = fill_shop();
    if (problem)
        return problem;

    seed_set_wanted(false);
    return home_save();
}
