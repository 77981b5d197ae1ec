#include "common/service/service.h"
#include "services/trace/archive.h"
#include "services/trace/handlers.h"
#include "services/trace/lag.h"

static const Route routes[] = {
    {"GET", "/admin/v1/traces/{id}", ACCESS_ADMIN, show_trace, &reveal_request__descriptor,
     &trace_report__descriptor,
     .summary = "Trace an order by its id or number, a correlation id or an event id"},
    {"GET", "/admin/v1/overview", ACCESS_ADMIN, show_overview, NULL, &overview__descriptor,
     .summary = "Show every service's health, lag and counters"},

    {"GET", "/admin/v1/dead-letters", ACCESS_ADMIN, list_dead_letters,
     &dead_letter_query__descriptor, &dead_letter_list__descriptor,
     .summary = "List the dead letters of all services, and their causes"},
    {"GET", "/admin/v1/dead-letters/{id}", ACCESS_ADMIN, show_dead_letter,
     &reveal_request__descriptor, &dead_letter_view__descriptor,
     .summary = "Show a dead letter with its payload"},
    {"POST", "/admin/v1/dead-letters/{id}/replay", ACCESS_ADMIN, replay_dead_letter,
     &resolve_request__descriptor, .status = 204,
     .summary = "Try a dead letter again, in the service that parked it"},
    {"POST", "/admin/v1/dead-letters/{id}/discard", ACCESS_ADMIN, discard_dead_letter,
     &resolve_request__descriptor, .status = 204, .summary = "Give a dead letter up"},
    {"POST", "/admin/v1/dead-letter-causes/{cause}/replay", ACCESS_ADMIN, replay_cause,
     &resolve_request__descriptor, &resolve_outcome__descriptor,
     .summary = "Try all the dead letters of a cause again"},
    {"POST", "/admin/v1/dead-letter-causes/{cause}/discard", ACCESS_ADMIN, discard_cause,
     &resolve_request__descriptor, &resolve_outcome__descriptor,
     .summary = "Give up all the dead letters of a cause"},

    {"GET", "/admin/v1/me", ACCESS_ADMIN, show_me, NULL, &staff_view__descriptor,
     .summary = "Say whose token this is"},
    {"GET", "/admin/v1/staff", ACCESS_ADMIN, list_staff, NULL, &staff_list__descriptor,
     .summary = "List the staff. It needs the admin token"},
    {"POST", "/admin/v1/staff", ACCESS_ADMIN, add_staff, &staff_request__descriptor,
     &staff_view__descriptor, .status = 201,
     .summary = "Make a named token. It needs the admin token"},
    {"DELETE", "/admin/v1/staff/{name}", ACCESS_ADMIN, revoke_staff, .status = 204,
     .summary = "Revoke a named token. It needs the admin token"},
    {"GET", "/admin/v1/staff-actions", ACCESS_ADMIN, list_staff_actions,
     &staff_action_query__descriptor, &staff_action_list__descriptor,
     .summary = "List who did what, and why"},

    {"GET", "/internal/staff-roster", ACCESS_SERVICE, show_roster,
     .gives = &staff_roster__descriptor},
    {0},
};

static const Chore chores[] = {
    {"meet the services", 200, fleet_meet_strangers},
    {"watch lag", 3 * SECONDS, lag_watch},
    {"prune events", 10 * SECONDS, archive_prune},
    {0},
};

static const Problem *start(void)
{
    archive_start();
    return fleet_start();
}

int main(int argc, char **argv)
{
    const Service service = {
        .routes = routes,
        .chores = chores,
        .settings = SETTINGS(archive_settings, fleet_settings),
        .start = start,
    };
    return service_main(&service, argc, argv);
}
