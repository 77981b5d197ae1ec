/* The home's deploys.jsonl: a line for each switch that was tried, oldest first. */
#pragma once

#include <jansson.h>

#include "tools/pazar/deploy/switch.h"

/* `failure` is NULL if the traffic has moved. */
json_t *history_entry(const Switch *plan, const Problem *failure);

const Problem *history_add(const json_t *entry);

/* An array of entries, each with a valid `time`. A line that is none gets a warning. */
const Problem *history_read(json_t **entries);
