/*
 * Named places at which a test can have the process die. They exist only in sanitizer builds.
 *
 * When PAZAR_CRASH_FOLDER names a folder, the first process to reach a point leaves a file of that
 * name there and kills itself. So a service that is restarted dies once at each point in turn.
 */
#pragma once

#ifdef __SANITIZE_ADDRESS__

/* `subject` says of what: an event type, a kind of job or a URL. The ids in a URL are left out. */
void crash_point(const char *moment, const char *subject);

#else

#define crash_point(moment, subject) ((void)(moment), (void)(subject))

#endif
