#include <glib.h>

#include "common/service/shop.h"
#include "services/report/report.h"

#define END_OF_YEAR_9999 INT64_C(253402214400000)

static GTimeZone *shop_zone(void)
{
    static GTimeZone *zone;
    if (!zone)
        zone = g_time_zone_new_identifier(shop.time_zone);
    return zone;
}

static const char *format_locally(Time time, const char *format)
{
    if (time < 0 || time >= END_OF_YEAR_9999)
        return NULL;
    g_autoptr(GDateTime) universal = g_date_time_new_from_unix_utc(time / SECONDS);
    g_autoptr(GDateTime) local = g_date_time_to_timezone(universal, shop_zone());
    return scope_own(g_date_time_format(local, format), g_free);
}

const char *calendar_day_of(Time time)
{
    return format_locally(time, "%F");
}

const char *calendar_clock_of(Time time)
{
    return format_locally(time, "%F %T");
}

Time calendar_start_of(const char *day, int days_later)
{
    Time midnight = 0;
    time_parse(text_format("%sT00:00:00Z", day), &midnight);
    gint64 local = (midnight + (days_later * DAYS)) / SECONDS;

    /* Where the clocks skip midnight, this moves on to the first moment that the day has. */
    int interval = g_time_zone_adjust_time(shop_zone(), G_TIME_TYPE_DAYLIGHT, &local);
    return (local - g_time_zone_get_offset(shop_zone(), interval)) * SECONDS;
}
