/* An SMTP server without TLS or authentication. It relays nothing. */
#pragma once

#include "common/base/clock.h"
#include "common/base/problem.h"

const Problem *smtp_start(const char *listen);

/* Closes every connection. */
void smtp_stop(Deadline deadline);
