/* The `lineage` field of a state, if it has one. */
#pragma once

#include "common/base/trace.h"

/* Records where the chain stands after a change. Returns false if there is no such field. */
bool lineage_stamp(void *state, const Trace *trace, const char *published_event_id);

/* Makes `trace` continue the state's chain. */
void lineage_join(void *state, Trace *trace);
