#include "common/service/describe.h"

#include <jansson.h>
#include <stdio.h>

#include "common/base/embedded.h"
#include "common/service/standby.h"
#include "common/sql/migrate.h"

void describe_routes(const Route *routes)
{
    static const char *const access_names[] = {[ACCESS_PUBLIC] = "public",
                                               [ACCESS_BUYER] = "buyer",
                                               [ACCESS_ADMIN] = "admin",
                                               [ACCESS_SERVICE] = "service",
                                               [ACCESS_SIGNED] = "signed"};
    json_t *list = json_array();
    for (const Route *route = routes; route && route->path; route++) {
        json_t *entry =
            json_pack("{s:s, s:s, s:s, s:s?, s:s?, s:i, s:s?, s:b}", "method", route->method,
                      "path", route->path, "access", access_names[route->access], "takes",
                      route->takes ? route->takes->name : NULL, "gives",
                      route->gives ? route->gives->name : NULL, "status", route->status, "summary",
                      route->summary, "needs_idempotency_key", route->needs_idempotency_key);
        json_array_append_new(list, entry);
    }
    puts(json_dumps(list, JSON_INDENT(2)));
}

void describe_release(const Route *routes)
{
    json_t *warm = json_array();
    for (const Route *route = routes; route && route->path; route++) {
        if (route_warms(route))
            json_array_append_new(warm, json_string(route->path));
    }
    json_t *release =
        json_pack("{s:s, s:o, s:s}", "manifest", embedded_file("manifest.ini")->content, "warm",
                  warm, "oldest_version", migrations_oldest_version());
    puts(json_dumps(release, JSON_INDENT(2)));
}
