/* Finds a request's route. Paths are matched as sent, so an encoded slash stays in its segment. */
#pragma once

#include "common/http/server.h"

void router_load(const Route *const *tables);

/* NULL if there is none. A literal segment wins over a {name}, and HEAD is served by GET. */
const Route *router_find(const char *method, const char *path);

/* What the path allows, as for an Allow header, or NULL if no route has it. */
const char *router_methods(const char *path);
