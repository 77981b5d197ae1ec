/* Work that cannot succeed waits here for on-call. Private to common. */
#pragma once

#include "common/http/server.h"
#include "common/store/change.h"
#include "proto/dead_letters.pb-c.h"

extern const Aggregate dead_letters;

/* List, show, replay and discard, under /internal/dead-letters. */
extern const Route dead_letter_routes[];

/* The same work always has the same id, so it is listed once however often it fails. */
const char *dead_letter_id(const char *origin);

/* Keeps `letter`, which names its id, key and work, and tells <service>.dlq the first time. */
void dead_letter_park(Change *change, DeadLetter *letter, const Problem *problem);

/* A copy without the payload or input, for lists. */
DeadLetter *dead_letter_without_bytes(const DeadLetter *letter);
