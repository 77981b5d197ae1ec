#include "common/base/clock.h"

#include <glib.h>
#include <time.h>

#include "common/base/scope.h"
#include "common/base/text.h"

Time time_now(void)
{
    return g_get_real_time() / 1000;
}

const char *time_format(Time time)
{
    int64_t milliseconds = (time % SECONDS + SECONDS) % SECONDS;
    time_t seconds = time / SECONDS - (time < 0 && milliseconds);
    struct tm utc = {0};
    gmtime_r(&seconds, &utc);
    return text_format("%04d-%02d-%02dT%02d:%02d:%02d.%03dZ", utc.tm_year + 1900, utc.tm_mon + 1,
                       utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec, (int)milliseconds);
}

bool time_parse(const char *text, Time *time)
{
    /* RFC 3339 allows a lower-case t and z, and GLib does not. */
    g_autofree char *upper = g_ascii_strup(text, -1);
    g_autoptr(GDateTime) parsed = g_date_time_new_from_iso8601(upper, NULL);
    /* An offset can move it out of the years 1 to 9999, and time_format's text would not parse. */
    g_autoptr(GDateTime) utc = parsed ? g_date_time_to_utc(parsed) : NULL;
    if (!utc)
        return false;
    *time = g_date_time_to_unix(parsed) * SECONDS + g_date_time_get_microsecond(parsed) / 1000;
    return true;
}

Deadline deadline_in(int64_t milliseconds)
{
    Deadline now = g_get_monotonic_time() / 1000;
    return milliseconds >= NO_DEADLINE - now ? NO_DEADLINE : now + milliseconds;
}

Deadline deadline_within(int64_t milliseconds)
{
    Deadline deadline = deadline_in(milliseconds);
    return MIN(deadline, scope_current()->deadline);
}

int64_t deadline_left(Deadline deadline)
{
    Deadline now = deadline_in(0);
    return deadline > now ? deadline - now : 0;
}

double stopwatch(void)
{
    return (double)g_get_monotonic_time() / G_USEC_PER_SEC;
}
