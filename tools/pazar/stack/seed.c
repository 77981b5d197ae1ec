#include "tools/pazar/stack/seed.h"

#include <string.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/command.h"
#include "tools/pazar/orderable.h"
#include "tools/pazar/print.h"

#define SHOP_FILE "deploy/demo/shop.jsonl"
#define PRICES "/admin/v1/prices/"

static bool is_served(const char *path)
{
    for (const Manifest **service = services_chosen(); *service; service++)
        for (char **route = (*service)->routes; *route; route++)
            if (g_str_has_prefix(path, *route))
                return true;
    return false;
}

/* Adds to `plain_lines` each SKU that can be priced without choosing options. */
static const Problem *replay(const char *text, json_t *plain_lines)
{
    json_error_t error;
    json_t *request = json_scoped(json_loads(text, 0, &error));
    if (!request)
        return problem_failed(SHOP_FILE ": %s.", error.text);

    const char *path = json_text(request, "path");
    if (!is_served(path))
        return NULL;

    const json_t *body = json_object_get(request, "body");
    const Problem *problem = gateway_call(json_text(request, "method"), path, body, NULL);
    if (problem)
        return problem_failed(SHOP_FILE ": %s: %s", path, problem->detail);

    if (g_str_has_prefix(path, PRICES) && !json_object_get(body, "options")) {
        g_autofree char *sku = g_uri_unescape_string(path + strlen(PRICES), NULL);
        json_array_append_new(plain_lines, json_pack("{s:s, s:i}", "sku", sku, "quantity", 1));
    }
    return NULL;
}

const Problem *seed_demo_shop(void)
{
    const char *file = "";
    const Problem *problem = file_read(text_format("%s/" SHOP_FILE, home.checkout), &file);

    json_t *plain_lines = json_scoped(json_array());
    for (char **line = list_from(file, "\n"); *line && !problem; line++)
        problem = replay(*line, plain_lines);
    if (problem || !json_array_size(plain_lines))
        return problem;

    json_t *basket = json_scoped(json_pack("{s:O}", "lines", plain_lines));
    problem = gateway_call("POST", "/v1/quotes", basket, NULL);
    return problem || !is_served("/v1/orders") ? problem : wait_until_orderable(plain_lines);
}
