#include "common/service/standby.h"

#include <glib.h>
#include <unistd.h>

#include "common/observe/log.h"
#include "common/runtime/worker.h"

enum {
    POLL_MS = 20
};

static const char *standby_file;

const Setting standby_settings[] = {
    {"standby-file",
     "If this file exists at the start, the replica takes no work until it has gone.", "",
     .text = &standby_file},
    {0},
};

typedef struct Guard {
    Route *served;
    const Route *real;
} Guard;

static Guard *guards;
static size_t guard_count;
static bool standing_by;

bool is_standing_by(void)
{
    return standing_by;
}

bool route_warms(const Route *route)
{
    return text_equal(route->method, "POST") && g_str_has_suffix(route->path, "/warm");
}

static const Problem *refuse(Request *)
{
    return problem_new(503, "standby", "This replica stands by, and takes no requests yet.");
}

const Route *standby_guard(const Route *routes)
{
    if (!standing_by)
        return routes;

    size_t count = 0;
    while (routes[count].path)
        count++;
    Route *served = NEW_ARRAY(Route, count + 1);
    for (size_t i = 0; i < count; i++) {
        served[i] = routes[i];
        if (route_warms(&routes[i]))
            continue;
        served[i].handle = refuse;
        served[i].shortcut = NULL;
        PUSH(guards, guard_count, ((Guard){&served[i], &routes[i]}));
    }
    return served;
}

static bool is_asked(void)
{
    return *standby_file && access(standby_file, F_OK) == 0;
}

static void wait_for_switch(void *)
{
    do {
        if (!worker_sleep(POLL_MS))
            return;
    } while (is_asked());

    log_info("Taking work");
    standing_by = false;
    for (size_t i = 0; i < guard_count; i++)
        *guards[i].served = *guards[i].real;
    workers_release();
}

void standby_begin_if_asked(void)
{
    standing_by = is_asked();
    if (!standing_by)
        return;
    log_info("Standing by");
    workers_hold();
    worker_start_even_if_held(wait_for_switch, NULL);
}
