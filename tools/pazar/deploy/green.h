/* Brings the new replicas of a switch up. The home's state, in memory, already names them. */
#pragma once

#include "tools/pazar/deploy/switch.h"

/* From here on Ctrl-C does not end the command, but fails the steps below. */
void green_catch_interruptions(void);

/*
 * Starts them in standby, waits until they are ready and warms them. Only then do they begin to
 * take events and jobs. When it returns without a problem they are fit for requests.
 */
const Problem *green_bring_up(const Switch *plan);
