/* The gateway's upstreams and routes, from the manifests. */
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/base/buffer.h"
#include "common/runtime/task.h"
#include "tools/pazar/command.h"
#include "tools/pazar/containers.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/supervisor.h"
#include "tools/pazar/stack/template.h"

/*
 * At a reload nginx would close idle connections at once, under any request that is on its way.
 * With this, one in use gets a last answer that says `Connection: close`.
 */
#define GENTLE_RELOAD "    keepalive_min_timeout 1500ms;\n\n"

/*
 * With max_fails=0 a replica that has just come back is used at once. An empty file stands in until
 * its first start: nginx calls a missing socket critical, and would log the request's query.
 */
static void add_servers(Buffer *text, const char *service)
{
    for (const Process **replica = processes_named(service); *replica; replica++) {
        const char *socket_file = process_socket_file(*replica);
        mknod(home_file("%s", socket_file), S_IFREG | 0600, 0);
        buffer_add_format(text, "        server unix:%s max_fails=0;\n", socket_file);
    }
}

static void add_upstream(Buffer *text, const char *service)
{
    buffer_add_format(text, "    upstream %s {\n", service);
    if (home.in_containers)
        buffer_add_text(text, containers_upstream(service));
    else
        add_servers(text, service);
    buffer_add_text(text, "        keepalive 512;\n"
                          "        keepalive_requests 1000000;\n"
                          "        keepalive_timeout 20s;\n"
                          "    }\n");
}

static void add_route(Buffer *text, const char *route, const char *service)
{
    bool is_import = g_str_has_prefix(route, "/admin/v1/imports");
    buffer_add_format(text, "        location %s { proxy_pass http://%s;%s }\n", route, service,
                      is_import ? " client_max_body_size 64m; proxy_read_timeout 10m;" : "");
}

/* Those whose X-Forwarded-For is believed. */
static const Problem *add_trusted_proxies(Buffer *text)
{
    char **proxy = list_from(keys_text(home.settings, "gateway", "trusted-proxies"), ", ");
    for (; *proxy; proxy++) {
        g_autofree char *address = g_strndup(*proxy, strcspn(*proxy, "/"));
        if (!g_hostname_is_ip_address(address) ||
            !g_regex_match_simple("^[[:xdigit:].:]+(/\\d{1,3})?$", *proxy, 0, 0))
            return problem_failed("In trusted-proxies, \"%s\" is no address or network.", *proxy);
        buffer_add_format(text, "    set_real_ip_from %s;\n", *proxy);
    }
    return NULL;
}

const Problem *gateway_configure(bool *changed)
{
    Buffer upstreams = {0}, routes = {0}, internal_routes = {0};
    buffer_add_text(&upstreams, GENTLE_RELOAD);
    for (const Manifest **service = services_chosen(); *service; service++) {
        const char *name = (*service)->name;
        if (!*processes_named(name))
            continue;

        add_upstream(&upstreams, name);
        for (char **route = (*service)->routes; *route; route++)
            add_route(&routes, *route, name);
        buffer_add_format(&internal_routes,
                          "        location /%s/internal/ { proxy_pass http://%s/internal/; }\n",
                          name, name);
    }

    Buffer proxies = {0};
    const char *problems = NULL;
    const Problem *problem = add_trusted_proxies(&proxies);
    if (!problem)
        problem = template_read("gateway-problems.conf", NULL, &problems);
    if (!problem)
        problem = targets_write();
    if (problem)
        return problem;

    /* Root's workers would become `nobody`, who may not be able to read the home or checkout. */
    return template_write(
        "gateway.conf",
        VALUES({"user", geteuid() == 0 ? "user root;" : ""}, {"upstreams", buffer_text(&upstreams)},
               {"routes", buffer_text(&routes)}, {"internal_routes", buffer_text(&internal_routes)},
               {"problems", problems}, {"trusted_proxies", buffer_text(&proxies)}),
        "config/gateway.conf", changed);
}

/* "" for a process that has gone. */
static const char *process_fact(const char *pid, const char *name)
{
    const char *fact = "";
    file_read(text_format("/proc/%s/%s", pid, name), &fact);
    return fact;
}

static bool takes_requests(const char *worker)
{
    const char *title = process_fact(worker, "cmdline");
    return strstr(title, "nginx: worker") && !strstr(title, "shutting down");
}

static bool finishes_requests(const char *worker)
{
    return strstr(process_fact(worker, "cmdline"), "shutting down") != NULL;
}

/* None while the gateway is stopped. */
static const Problem *list_workers(char ***workers)
{
    const ProcessState *states = NULL;
    const Problem *problem = supervisor_states(&states);
    const char *master = text_format("%lld", (long long)state_of(states, "gateway").pid);
    *workers = list_from(process_fact(master, text_format("task/%s/children", master)), " ");
    return problem;
}

static bool wait_while(bool (*holds)(const char *worker), char **workers, Deadline deadline)
{
    for (; *workers; workers++)
        for (; holds(*workers); task_sleep(20))
            if (!deadline_left(deadline))
                return false;
    return true;
}

const Problem *gateway_reload(void)
{
    char **workers = NULL;
    const Problem *problem = gateway_configure(NULL);
    if (!problem)
        problem = list_workers(&workers);
    if (!problem)
        problem = supervisor_signal("gateway", "HUP");

    /* nginx starts new workers, and only a little later retires those that know the old list. */
    if (problem || wait_while(takes_requests, workers, deadline_in(30 * SECONDS)))
        return problem;
    return problem_failed("The gateway did not reload. See `pazar logs gateway`.");
}

/* nginx itself ends them after its worker_shutdown_timeout. */
const Problem *gateway_wait_for_old_requests(void)
{
    char **workers = NULL;
    const Problem *problem = list_workers(&workers);
    if (problem || wait_while(finishes_requests, workers, deadline_in(2 * MINUTES)))
        return problem;
    return problem_failed("The gateway's old workers did not end. See `pazar logs gateway`.");
}
