/* Starts and stops processes, and waits for them. Lists end with NULL. */
#pragma once

#include "tools/pazar/stack/process.h"

/* Names a port that one of them needs and something else holds. */
const Problem *processes_check_ports(const Process **processes);

/*
 * Starts those that do not run, and restarts those whose settings or program have changed.
 * Returns when all are ready; while Kafka runs, that includes a service's consumer.
 */
const Problem *processes_start(const Process **processes);

/* Services drain before servers stop. */
const Problem *processes_stop(const Process **processes);

/* Stops whatever supervisor runs that is not in the list, which may be empty. */
const Problem *processes_stop_others(const Process **kept);

/* "order-1 exited", with the end of its log. */
const Problem *process_problem(const Process *process, const char *what);
