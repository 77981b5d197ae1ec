/* What a service's binary tells the tools about itself, as JSON on standard output. */
#pragma once

#include "common/http/server.h"

/* For the API reference. `routes` may be NULL. */
void describe_routes(const Route *routes);

/* For `pazar deploy`: its manifest, the routes that warm it, and what its migrations give up. */
void describe_release(const Route *routes);
