/*
 * Each process is started by its script, run/INSTANCE.sh, from the home's folder. Configuration
 * files name only relative paths, so the home's own path may hold any character.
 */
#pragma once

#include "tools/pazar/stack/process.h"

/* Writes the script and what it reads. Sets `changed` if a running process is now out of date. */
const Problem *process_configure(const Process *process, bool *changed);

/* Prints a warning for each name in settings.ini that its programs do not know. */
void settings_warn_of_unknown(const Process **processes);

/* Has the running gateway take up the current replicas, and returns once it has. */
const Problem *gateway_reload(void);

/* The parts of process_configure. */
const Problem *script_write(const Process *process, bool *changed);
const Problem *gateway_configure(bool *changed);
