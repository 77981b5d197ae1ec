#pragma once

#include "common/http/server.h"

/* /healthz, /readyz and /metrics. The gateway does not serve them. */
extern const Route health_routes[];

/* What /metrics says. It may wait. */
const char *health_metrics(void);
