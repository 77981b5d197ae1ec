/*
 * Each process is started by its script, run/INSTANCE.sh, from the home's folder. Configuration
 * files name only relative paths, so the home's own path may hold any character.
 */
#pragma once

#include <jansson.h>

#include "tools/pazar/stack/process.h"

/* Writes the script and what it reads. Sets `changed` if a running process is now out of date. */
const Problem *process_configure(const Process *process, bool *changed);

/* Whether the servers' configuration, as it was last written, lets the service use the store. */
bool store_is_set_up(const char *service, const char *store);

/* Prints a warning for each name in settings.ini that its programs do not know. */
void settings_warn_of_unknown(const Process **processes);

/* Has the running gateway take up the current replicas, and returns once it has. */
const Problem *gateway_reload(void);

/* After a reload, waits until nothing more can reach the replicas that it took away. */
const Problem *gateway_wait_for_old_requests(void);

/* Where Prometheus finds the replicas that the gateway knows. */
#define TARGETS_FILE "config/targets.json"
json_t *targets_list(void);

/* The parts of process_configure. */
const Problem *script_write(const Process *process, bool *changed);
const Problem *gateway_configure(bool *changed);
const Problem *targets_write(void);
