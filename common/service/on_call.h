#pragma once

#include "common/http/server.h"

/* What the trace service asks of every service: /internal/vitals and /internal/unfinished. */
extern const Route on_call_routes[];
