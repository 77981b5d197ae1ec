/* Sends the sampled spans to an OpenTelemetry collector, over OTLP/HTTP in JSON. */
#pragma once

#include "common/base/settings.h"

extern const Setting otlp_settings[];

/* Checks the settings. With an endpoint it turns sampling on, and exports in the background. */
const Problem *otlp_start(const char *service, const char *version);

/* Sends what is waiting, and waits for that. Spans that are not accepted are counted and lost. */
void otlp_flush(void);
