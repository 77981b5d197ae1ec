#include "tools/pazar/pauses.h"

#include <stdio.h>

#include "tools/pazar/calls.h"
#include "tools/pazar/print.h"

static char *sku;

const GOptionEntry pause_options[] = {
    {"sku", 0, 0, G_OPTION_ARG_FILENAME, (void *)&sku, "Only the orders that have this SKU", "SKU"},
    {0},
};

static void print_pauses(const json_t *paused)
{
    bool is_paused = json_is_true(json_object_get(paused, "checkout"));
    printf("Checkout is %s.\n", is_paused ? "paused" : "open");

    const json_t *skus = json_object_get(paused, "skus");
    for (size_t i = 0; i < json_array_size(skus); i++)
        printf("SKU %s is paused.\n", json_string_value(json_array_get(skus, i)));
}

const Problem *pauses_change(const char *path)
{
    /* An unset shell variable must not turn one SKU into the whole shop. */
    if (sku && (text_is_empty(sku) || !g_utf8_validate(sku, -1, NULL)))
        return problem_in_usage("--sku needs a SKU, in UTF-8.");

    json_t *paused;
    json_t *body = json_pack("{s:s*}", "sku", sku);
    const Problem *problem = service_call("order", "POST", path, body, &paused);
    if (problem)
        return problem;

    if (json_wanted)
        print_json(paused);
    else
        print_pauses(paused);
    return NULL;
}
