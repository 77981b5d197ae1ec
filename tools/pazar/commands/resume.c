#include "tools/pazar/pauses.h"

static const Problem *resume_checkout(char **arguments)
{
    (void)arguments;
    return pauses_change("/admin/v1/checkout/resume");
}

const Command resume_command = {
    .name = "resume",
    .summary = "Take orders again, or those for one paused SKU",
    .options = pause_options,
    .run = resume_checkout,
};
