#pragma once

#include <stdint.h>

/* Milliseconds since 1970, UTC. */
typedef int64_t Time;

/* Milliseconds on a clock that never jumps. */
typedef int64_t Deadline;

#define NO_DEADLINE INT64_MAX
#define SECONDS INT64_C(1000)
#define MINUTES (60 * SECONDS)
#define HOURS (60 * MINUTES)
#define DAYS (24 * HOURS)

Time time_now(void);

/* "2027-01-31T20:59:59.000Z" */
const char *time_format(Time time);

/* Takes RFC 3339. A time without an offset is ambiguous, and is refused. */
bool time_parse(const char *text, Time *time);

Deadline deadline_in(int64_t milliseconds);

/* As deadline_in, but no later than the current scope's deadline. */
Deadline deadline_within(int64_t milliseconds);

/* Milliseconds, and 0 once it has passed. */
int64_t deadline_left(Deadline deadline);

/* Seconds on the deadline clock, at its full precision, for measuring. */
double stopwatch(void);
