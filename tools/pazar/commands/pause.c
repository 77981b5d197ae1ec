#include "tools/pazar/pauses.h"

static const Problem *pause_checkout(char **arguments)
{
    (void)arguments;
    return pauses_change("/admin/v1/checkout/pause");
}

const Command pause_command = {
    .name = "pause",
    .summary = "Stop taking orders at once, or only those for one SKU",
    .options = pause_options,
    .run = pause_checkout,
};
