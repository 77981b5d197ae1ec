#include "tools/pazar/stack/process.h"

#include <string.h>

#include "common/base/buffer.h"
#include "tools/pazar/command.h"

/* The slowest to start come first. */
static const Process servers[] = {
    {"opensearch", "opensearch", PORT_OPENSEARCH, .n_ports = 2},
    {"kafka", "kafka", PORT_KAFKA, .n_ports = 2},
    {"postgres", "postgres", PORT_POSTGRES, .n_ports = 1, .stop_signal = "INT"},
    {"redis", "redis", PORT_REDIS, .n_ports = 1},
    {"redis-cache", "redis-cache", PORT_REDIS_CACHE, .n_ports = 1},
    {"sandbox", "sandbox", PORT_SANDBOX, .n_ports = 2},
    {"gateway", "gateway", PORT_GATEWAY, .n_ports = 2},
};

static char **chosen_names(void)
{
    return keys_list(home.state, "stack", "only");
}

const Manifest **services_chosen(void)
{
    char **only = chosen_names();
    const Manifest **chosen = NULL;
    size_t count = 0;
    for (const Manifest **service = home.manifests; *service; service++)
        if (!*only || list_has(only, (*service)->name))
            PUSH(chosen, count, *service);
    PUSH(chosen, count, NULL);
    return chosen;
}

static bool service_needs(const Manifest *service, const char *server)
{
    if (text_equal(server, "sandbox")) {
        g_autofree char *manifest = g_key_file_to_data(service->keys, NULL, NULL);
        return strstr(manifest, "@sandbox_url@") || strstr(manifest, "@smtp_url@");
    }
    return list_has(service->stores, text_equal(server, "redis-cache") ? "cache" : server);
}

static bool is_needed(const char *server)
{
    char **only = chosen_names();
    if (text_equal(server, "gateway") || list_has(only, server))
        return true;
    if (!*only && !text_equal(server, "opensearch"))
        return true;

    for (const Manifest **service = services_chosen(); *service; service++)
        if (text_equal(server, "kafka") || service_needs(*service, server))
            return true;
    return false;
}

/* A service's entry under [replicas] lists its replicas' ports. */
static int *replica_ports(const char *service, size_t *count)
{
    *count = 0;
    int *ports = g_key_file_get_integer_list(home.state, "replicas", service, count, NULL);
    return ports ? scope_own(ports, g_free) : NULL;
}

const Process **processes_all(void)
{
    const Process **all = NULL;
    size_t count = 0;
    for (size_t i = 0; i < COUNT_OF(servers); i++)
        if (is_needed(servers[i].name))
            PUSH(all, count, &servers[i]);

    for (const Manifest **service = services_chosen(); *service; service++) {
        const char *name = (*service)->name;
        size_t n_replicas;
        const int *ports = replica_ports(name, &n_replicas);
        for (size_t i = 0; i < n_replicas; i++) {
            Process *replica = NEW(Process);
            *replica = (Process){name, text_format("%s-%zu", name, i + 1), ports[i], .n_ports = 1,
                                 .service = *service};
            PUSH(all, count, replica);
        }
    }
    PUSH(all, count, NULL);
    return all;
}

static bool is_called(const Process *process, const char *name)
{
    return text_equal(process->name, name) || text_equal(process->instance, name);
}

bool processes_have(const Process **processes, const char *name)
{
    while (*processes && !is_called(*processes, name))
        processes++;
    return *processes != NULL;
}

const Process **processes_named(const char *name)
{
    const Process **named = NULL;
    size_t count = 0;
    for (const Process **process = processes_all(); *process; process++)
        if (is_called(*process, name))
            PUSH(named, count, *process);
    PUSH(named, count, NULL);
    return named;
}

const Problem *processes_find(const char *name, const Process ***found)
{
    *found = processes_named(name);
    if (**found)
        return NULL;
    return problem_in_usage("This stack has no \"%s\". `pazar status` lists what it has.", name);
}

static bool is_server(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(servers); i++)
        if (text_equal(servers[i].name, name))
            return true;
    return false;
}

const Problem *services_choose(char **names)
{
    for (char **name = names; *name; name++)
        if (!home_manifest(*name) && !is_server(*name))
            return problem_in_usage("There is no service or server \"%s\".", *name);

    g_auto(GStrv) groups = g_key_file_get_groups(home.settings, NULL);
    for (char **group = groups; *group; group++)
        if (!text_equal(*group, "all") && !home_manifest(*group) && !is_server(*group))
            return problem_failed("settings.ini: there is no service or server [%s].", *group);

    g_autofree char *only = g_strjoinv(";", names);
    g_key_file_set_value(home.state, "stack", "only", only);

    const Problem *problem = NULL;
    for (const Manifest **service = services_chosen(); *service && !problem; service++)
        if (!*processes_named((*service)->name))
            problem = service_set_replicas((*service)->name, 1);
    return problem;
}

const Problem *service_set_replicas(const char *service, int count)
{
    bool taken[PORT_COUNT] = {0};
    size_t n_ports;
    for (char **name = keys_in(home.state, "replicas"); *name; name++) {
        const int *others = replica_ports(*name, &n_ports);
        for (size_t i = 0; i < n_ports; i++)
            taken[CLAMP(others[i], 0, PORT_COUNT - 1)] = true;
    }

    const int *kept = replica_ports(service, &n_ports);
    int ports[PORT_COUNT];
    int next = PORT_FIRST_REPLICA;
    for (size_t i = 0; i < (size_t)count; i++) {
        while (next < PORT_COUNT && taken[next])
            next++;
        if (i >= n_ports && next == PORT_COUNT)
            return problem_failed("A stack has ports for %d replicas in all.",
                                  PORT_COUNT - PORT_FIRST_REPLICA);
        ports[i] = i < n_ports ? kept[i] : next++;
    }
    g_key_file_set_integer_list(home.state, "replicas", service, ports, (size_t)count);
    return NULL;
}

const char *process_url(const Process *process)
{
    return text_format("http://%s", home_address(process->name, process->port));
}

const char *process_log(const Process *process)
{
    return home_file("logs/%s.log", process->instance);
}

const char *process_program(const Process *process)
{
    if (!process->service && !text_equal(process->name, "sandbox"))
        return NULL;
    return text_format("%s/pazar-%s", home.programs, process->name);
}
