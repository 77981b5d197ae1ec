/* The script that starts a process: its settings as PAZAR_ variables, and then the program. */
#include <string.h>
#include <sys/stat.h>

#include "common/base/buffer.h"
#include "tools/pazar/command.h"
#include "tools/pazar/stack/configure.h"
#include "tools/pazar/stack/release.h"
#include "tools/pazar/stack/template.h"

#define SANDBOX_GROUP "sandbox "

static const char *quoted(const char *text)
{
    return scope_own(g_shell_quote(text), g_free);
}

static const char *variable_of(const char *setting)
{
    char *variable = scope_own(g_ascii_strup(setting, -1), g_free);
    return g_strcanon(variable, G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static void add_setting(Buffer *script, const char *name, const char *value)
{
    buffer_add_format(script, "export PAZAR_%s=%s\n", variable_of(name), quoted(value));
}

static const char *listen_address(int port)
{
    return text_format("%s:%d", listen_host(), home.port + port);
}

static const Pair *add_secrets(Buffer *script, char **names)
{
    Pair *secrets = NULL;
    size_t count = 0;
    for (; *names; names++) {
        add_setting(script, *names, home_secret(*names));
        PUSH(secrets, count, ((Pair){*names, home_secret(*names)}));
    }
    PUSH(secrets, count, (Pair){0});
    return secrets;
}

static void add_stores(Buffer *script, const Manifest *service)
{
    add_setting(script, "kafka-brokers", home_kafka_brokers());
    add_setting(script, "topic-replicas", "1");
    if (list_has(service->stores, "postgres"))
        add_setting(script, "database-url", home_postgres_url(service->name));
    if (list_has(service->stores, "redis"))
        add_setting(script, "redis-url", home_redis_url("redis", service->name));
    if (list_has(service->stores, "cache"))
        add_setting(script, "cache-url", home_redis_url("redis-cache", service->name));
    if (list_has(service->stores, "opensearch"))
        add_setting(script, "opensearch-url", home_opensearch_url());
}

static const char *internal_url(const char *service)
{
    return text_format("http://%s/%s", home_address("gateway", PORT_INTERNAL_GATEWAY), service);
}

/* For `calls=*`. */
static const char *every_peer(void)
{
    Buffer peers = {0};
    for (const Manifest **peer = services_chosen(); *peer; peer++)
        buffer_add_format(&peers, "%s%s=%s", peers.length ? "," : "", (*peer)->name,
                          internal_url((*peer)->name));
    return buffer_text(&peers);
}

/* For `consumes=*`. */
static const char *every_topic(void)
{
    Buffer topics = {0};
    for (const Manifest **service = services_all(); *service; service++) {
        for (char **topic = (*service)->publishes; *topic; topic++)
            buffer_add_format(&topics, "%s%s", topics.length ? "," : "", *topic);
        if (list_has((*service)->stores, "postgres"))
            buffer_add_format(&topics, "%s%s.dlq", topics.length ? "," : "", (*service)->name);
    }
    return buffer_text(&topics);
}

static void add_peers(Buffer *script, const Manifest *service)
{
    add_setting(script, "trace-url", internal_url("trace"));
    for (char **peer = service->calls; *peer; peer++) {
        if (text_equal(*peer, "*"))
            add_setting(script, "peers", every_peer());
        else
            add_setting(script, text_format("%s-url", *peer), internal_url(*peer));
    }
    if (list_has(service->consumes, "*"))
        add_setting(script, "topics", every_topic());
}

static void add_group(Buffer *script, const Manifest *service, const char *group,
                      const Pair *secrets)
{
    for (char **name = keys_in(service->keys, group); *name; name++)
        add_setting(script, *name, template_fill(keys_text(service->keys, group, *name), secrets));
}

/* The sandbox has no TLS, and the real providers have nothing else. */
static bool is_live(const char *provider)
{
    const char *wanted = variable_of(text_format("%s-url", provider));
    for (const Manifest **service = services_all(); *service; service++)
        for (const Pair *set = home_overrides((*service)->name); set->name; set++)
            if (text_equal(variable_of(set->name), wanted) &&
                g_str_has_prefix(set->value, "https://"))
                return true;
    return false;
}

static void add_local_settings(Buffer *script, const Manifest *service, const Pair *secrets)
{
    add_group(script, service, "local", secrets);
    g_auto(GStrv) groups = g_key_file_get_groups(service->keys, NULL);
    for (char **group = groups; *group; group++)
        if (g_str_has_prefix(*group, SANDBOX_GROUP) && !is_live(*group + strlen(SANDBOX_GROUP)))
            add_group(script, service, *group, secrets);
}

static void add_service_settings(Buffer *script, const Manifest *service)
{
    add_setting(script, "shop-url", template_fill("@url@", NULL));
    add_secrets(script, list_from("admin-token service-token", " "));
    add_stores(script, service);
    add_peers(script, service);

    add_local_settings(script, service, add_secrets(script, service->secrets));
}

static void add_sandbox_settings(Buffer *script)
{
    add_setting(script, "smtp-listen", listen_address(PORT_SMTP));
    add_setting(script, "data-file", "data/sandbox.ledger");
    add_setting(script, "public-url", template_fill("http://127.0.0.1:@sandbox_port@", NULL));
    add_setting(script, "shop-url", home_gateway_url());
    add_secrets(
        script,
        list_from("stripe-key stripe-webhook-secret easypost-key easypost-webhook-secret", " "));
}

static const Problem *add_program(Buffer *script, const Process *process)
{
    const char *program = process_program(process);
    struct stat file;
    if (stat(program, &file) != 0)
        return problem_failed("%s is missing. Run `make`, or leave it out with `up --only`.",
                              program);

    add_setting(script, "instance", process->instance);
    add_setting(script, "listen", listen_address(process->port));
    if (process->service) {
        if (!home.in_containers)
            add_setting(script, "socket-file", process_socket_file(process));
        add_setting(script, "standby-file", process_standby_file(process));
        add_service_settings(script, process->service);
    } else {
        add_sandbox_settings(script);
    }
    for (const Pair *override = home_overrides(process->name); override->name; override++)
        add_setting(script, override->name, override->value);

    if (release_id(process->name))
        buffer_add_format(script, "export LD_LIBRARY_PATH=%s\n", quoted(release_libraries()));
    /* With the time in it, a new build changes the script, and so restarts the process. */
    buffer_add_format(script, "# Built at %lld.%09ld\nexec %s\n", (long long)file.st_mtim.tv_sec,
                      file.st_mtim.tv_nsec, quoted(program));
    return NULL;
}

static const Problem *add_server(Buffer *script, const Process *process)
{
    const char *prelude, *body;
    const Problem *problem = template_read("prelude.sh", NULL, &prelude);
    if (!problem)
        problem = template_read(text_format("%s.sh", process->name),
                                VALUES({"password", home_password(process->name, NULL)}), &body);
    if (!problem)
        buffer_add_format(script, "export CHECKOUT=%s\nexport DEPS=%s\n%s\n%s",
                          quoted(home.checkout), quoted(home.dependencies), prelude, body);
    return problem;
}

const Problem *script_write(const Process *process, bool *changed)
{
    Buffer script = {0};
    buffer_add_text(&script, "# Written by pazar, and overwritten. Edit settings.ini instead.\n");
    const Problem *problem =
        process_program(process) ? add_program(&script, process) : add_server(&script, process);
    if (problem)
        return problem;
    return file_write(home_file("run/%s.sh", process->instance), buffer_text(&script), changed);
}
