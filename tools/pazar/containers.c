#include "tools/pazar/containers.h"

#include <string.h>

#include "tools/pazar/command.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/seed.h"

const char *containers_upstream(const char *service)
{
    const char *domain = text_or(keys_text(home.state, "containers", "domain"), "");
    return text_format("        zone %s 256k;\n"
                       "        resolver %s valid=1s;\n"
                       "        server %s%s%s:%d resolve max_fails=0;\n",
                       service, keys_text(home.state, "containers", "resolver"), service,
                       *domain ? "." : "", domain, home.port + PORT_FIRST_REPLICA);
}

/* nginx does not read resolv.conf. NULL if that names no server. */
static const char *system_resolver(void)
{
    const char *content = "";
    file_read("/etc/resolv.conf", &content);
    for (char **line = list_from(content, "\n"); *line; line++) {
        char **words = list_from(*line, " \t");
        if (text_equal(words[0], "nameserver") && words[1])
            return strchr(words[1], ':') ? text_format("[%s]", words[1]) : words[1];
    }
    return NULL;
}

static const Problem *keep_naming(const char *resolver, const char *domain)
{
    if (!resolver)
        return problem_failed("/etc/resolv.conf names no server. Give one with --resolver.");
    if (!g_regex_match_simple("\\A[\\w.:\\[\\]-]+\\z", resolver, 0, 0))
        return problem_in_usage("--resolver takes an address, such as 10.96.0.10.");
    if (!g_regex_match_simple("\\A[a-z0-9.-]*\\z", domain, 0, 0))
        return problem_in_usage("--domain takes a name, such as pazar.svc.cluster.local.");

    g_key_file_set_value(home.state, "containers", "resolver", resolver);
    g_key_file_set_value(home.state, "containers", "domain", domain);
    return NULL;
}

/* With a host each they can share a port, which a new service then does not move. */
static void give_services_one_port(void)
{
    for (const Manifest **service = home.manifests; *service; service++)
        g_key_file_set_integer(home.state, "replicas", (*service)->name, PORT_FIRST_REPLICA);
}

const Problem *containers_configure(const char *resolver, const char *domain)
{
    const Problem *problem = home_create();
    if (problem)
        return problem;
    if (home.port && !home.in_containers)
        return problem_failed("%s belongs to `pazar up`. Containers need their own home.",
                              home.path);

    if (!home.port)
        seed_set_wanted(true);
    home.port = DEFAULT_PORT;
    home.in_containers = true;
    home_keep_environment(false);
    give_services_one_port();

    const char *proxies = g_getenv("PAZAR_TRUSTED_PROXIES");
    if (proxies)
        g_key_file_set_value(home.settings, "gateway", "trusted-proxies", proxies);

    problem = keep_naming(text_or(resolver, system_resolver()), text_or(domain, ""));
    if (!problem)
        problem = services_choose(list_from("", ","));
    for (const Process **process = processes_all(); *process && !problem; process++)
        problem = process_configure(*process, NULL);
    return problem ? problem : home_save();
}
