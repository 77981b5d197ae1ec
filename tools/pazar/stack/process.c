#include "tools/pazar/stack/process.h"

#include <string.h>

#include "common/base/buffer.h"
#include "tools/pazar/command.h"
#include "tools/pazar/stack/release.h"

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
    for (const Manifest **service = services_all(); *service; service++)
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
    return service_gets_store(service, text_equal(server, "redis-cache") ? "cache" : server);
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

static int *ports_at(const char *group, const char *key, size_t *count)
{
    *count = 0;
    int *ports = g_key_file_get_integer_list(home.state, group, key, count, NULL);
    return ports ? scope_own(ports, g_free) : NULL;
}

/* A service's entry under [replicas] lists its replicas' ports. */
static int *replica_ports(const char *service, size_t *count)
{
    return ports_at("replicas", service, count);
}

static bool is_on_side_b(const char *service)
{
    return g_key_file_get_boolean(home.state, release_group(service), "side-b", NULL);
}

static const Process *replica_new(const Manifest *service, bool side_b, size_t index, int port)
{
    const char *instance = text_format("%s-%s%zu", service->name, side_b ? "b" : "", index + 1);
    Process *replica = NEW(Process);
    *replica = (Process){service->name, instance,           port,
                         .n_ports = 1,  .service = service, .is_on_side_b = side_b};
    return replica;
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
        for (size_t i = 0; i < n_replicas; i++)
            PUSH(all, count, replica_new(*service, is_on_side_b(name), i, ports[i]));
    }
    PUSH(all, count, NULL);
    return all;
}

const Process **processes_other_side(void)
{
    const Manifest *service = home_manifest(keys_text(home.state, SWITCH_GROUP, "service"));
    size_t count;
    const int *ports = ports_at(SWITCH_GROUP, "ports", &count);
    const Process **replicas = NEW_ARRAY(const Process *, count + 1);
    for (size_t i = 0; service && i < count; i++)
        replicas[i] = replica_new(service, !is_on_side_b(service->name), i, ports[i]);
    return replicas;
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

/* The lowest that no replica has. */
static const Problem *choose_ports(int *ports, size_t count)
{
    bool taken[PORT_COUNT] = {0};
    size_t n_ports;
    for (char **name = keys_in(home.state, "replicas"); *name; name++) {
        const int *others = replica_ports(*name, &n_ports);
        for (size_t i = 0; i < n_ports; i++)
            taken[CLAMP(others[i], 0, PORT_COUNT - 1)] = true;
    }

    int next = PORT_FIRST_REPLICA;
    for (size_t i = 0; i < count; i++) {
        while (next < PORT_COUNT && taken[next])
            next++;
        if (next == PORT_COUNT)
            return problem_failed("A stack has ports for %d replicas in all.",
                                  PORT_COUNT - PORT_FIRST_REPLICA);
        ports[i] = next++;
    }
    return NULL;
}

const Problem *service_set_replicas(const char *service, int count)
{
    size_t n_kept;
    const int *kept = replica_ports(service, &n_kept);
    n_kept = MIN(n_kept, (size_t)count);
    int *ports = NEW_ARRAY(int, count);
    for (size_t i = 0; i < n_kept; i++)
        ports[i] = kept[i];

    const Problem *problem = choose_ports(ports + n_kept, count - n_kept);
    if (!problem)
        g_key_file_set_integer_list(home.state, "replicas", service, ports, (size_t)count);
    return problem;
}

const Problem *service_open_other_side(const char *service)
{
    size_t count;
    int *ports = replica_ports(service, &count);
    const Problem *problem = choose_ports(ports, count);
    if (problem)
        return problem;
    g_key_file_set_value(home.state, SWITCH_GROUP, "service", service);
    g_key_file_set_integer_list(home.state, SWITCH_GROUP, "ports", ports, count);
    return NULL;
}

void service_change_sides(void)
{
    const char *service = keys_text(home.state, SWITCH_GROUP, "service");
    const char *leaving = keys_text(home.state, "replicas", service);
    g_key_file_set_value(home.state, "replicas", service,
                         keys_text(home.state, SWITCH_GROUP, "ports"));
    g_key_file_set_value(home.state, SWITCH_GROUP, "ports", leaving);
    g_key_file_set_boolean(home.state, release_group(service), "side-b", !is_on_side_b(service));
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
    return release_program(process->name, release_id(process->name));
}

const char *process_socket_file(const Process *replica)
{
    return text_format("run/%s.sock", replica->instance);
}

const char *process_standby_file(const Process *replica)
{
    return home_file("run/%s%s.standby", replica->name, replica->is_on_side_b ? "-b" : "");
}
