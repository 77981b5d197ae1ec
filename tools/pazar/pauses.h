/* What `pazar pause` and `pazar resume` share. */
#pragma once

#include "tools/pazar/command.h"

/* --sku */
extern const GOptionEntry pause_options[];

/* POSTs the options to that route of the order service, and prints what is paused afterwards. */
const Problem *pauses_change(const char *path);
