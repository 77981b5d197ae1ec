/* Events and dead letters as on-call reads them. */
#pragma once

#include "common/base/problem.h"
#include "proto/trace_api.pb-c.h"

/* Sets `json` to the event's message, with personal data masked unless revealed, or `error`. */
void payload_decode(const StoredEvent *event, bool reveal, const char **json, const char **error);

/* Without its payload. */
DeadLetterView *letter_view(const DeadLetter *letter);
