/* Brings the new replicas of a switch up. The home's state, in memory, already names them. */
#pragma once

#include "common/runtime/task.h"
#include "tools/pazar/deploy/switch.h"
#include "tools/pazar/stack/supervisor.h"

typedef struct Green {
    const Switch *plan;
    const Process **replicas;
    /* As they were just after the start. A replica whose pid changes has exited. */
    const ProcessState *started;
    Deadline deadline;
} Green;

/* From here on Ctrl-C does not end the command, but fails green_bring_up. */
void green_catch_interruptions(void);

/* Starts them in standby, waits until they are healthy and warms them. They take no work. */
const Problem *green_bring_up(const Switch *plan, Green *green);

/* Ends their standby. When it returns without a problem they consume, and are fit for requests. */
const Problem *green_release(Green *green);

/* The same for a switch that was cut short. It goes on whatever has become of them. */
void green_release_late(const char *service);
