#include "tools/pazar/deploy/fit.h"

#include <string.h>

#include "tools/pazar/command.h"
#include "tools/pazar/stack/configure.h"

/* nginx refuses a configuration that has a route twice. */
static const Problem *check_route(const Manifest *green, char **route)
{
    if (list_has(route + 1, *route))
        return problem_failed("Its manifest has the route %s twice.", *route);
    if (list_has(list_from("/v1/ /admin/ /webhooks/", " "), *route))
        return problem_failed("Its route %s is the gateway's own.", *route);
    for (const Manifest **other = services_chosen(); *other; other++) {
        if (!text_equal((*other)->name, green->name) && list_has((*other)->routes, *route))
            return problem_failed("Its route %s belongs to %s.", *route, (*other)->name);
    }
    return NULL;
}

const Problem *manifest_check_fit(const Manifest *green)
{
    const Problem *problem = NULL;
    for (char **route = green->routes; *route && !problem; route++)
        problem = check_route(green, route);

    for (char **store = green->stores; *store && !problem; store++) {
        if (!store_is_set_up(green->name, *store))
            problem = problem_failed("It needs the store %s, which this stack has not set up for "
                                     "it. Name that in services/%s/manifest.ini, and `pazar up`.",
                                     *store, green->name);
    }
    return problem;
}

const Problem *binary_check_fit(const Binary *green, const Binary *blue)
{
    const char *serving = blue->manifest->version;
    if (strverscmp(serving, green->oldest_version) < 0)
        return problem_failed("Its migrations break versions before %s, and %s is serving. Deploy "
                              "%s first.",
                              green->oldest_version, serving, green->oldest_version);
    return manifest_check_fit(green->manifest);
}
