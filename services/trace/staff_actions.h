/* Who did what, and why. */
#pragma once

#include "common/events/event.h"

/* Stores those of the events that tell of an action. It may be repeated. */
const Problem *staff_actions_keep(const Event *events, size_t count);
