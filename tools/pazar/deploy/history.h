/* The home's deploys.jsonl: a line for each switch that was tried, oldest first. */
#pragma once

#include <jansson.h>

#include "tools/pazar/deploy/switch.h"

/* `failure` is NULL if the traffic has moved. */
json_t *history_entry(const Switch *plan, const Problem *failure);

/*
 * A switch's entry is kept in the home's state, and so is saved together with its outcome. The
 * second moves it to the history, and may be repeated.
 */
void history_note(const json_t *entry);
const Problem *history_add_noted(void);

/* An array of entries, each with a valid `time`. A line that is none gets a warning. */
const Problem *history_read(json_t **entries);
