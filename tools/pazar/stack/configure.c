/* The servers' configuration files. */
#include "tools/pazar/stack/configure.h"

#include <string.h>

#include "common/base/buffer.h"
#include "tools/pazar/stack/release.h"
#include "tools/pazar/stack/template.h"

/* A server's group in settings.ini holds its own native settings. */
static const char *overrides_of(const char *server, const char *separator)
{
    Buffer lines = {0};
    for (char **name = keys_in(home.settings, server); *name; name++)
        buffer_add_format(&lines, "%s%s%s\n", *name, separator,
                          keys_text(home.settings, server, *name));
    return buffer_text(&lines);
}

static const Problem *write_config(const char *name, const char *server, const char *separator,
                                   bool *changed)
{
    return template_write(name, VALUES({"overrides", overrides_of(server, separator)}),
                          text_format("config/%s", name), changed);
}

static const Problem *configure_postgres(bool *changed)
{
    Buffer databases = {0};
    for (const Manifest **service = services_chosen(); *service; service++) {
        const char *name = (*service)->name;
        if (service_gets_store(*service, "postgres"))
            buffer_add_format(&databases, "INSERT INTO wanted VALUES ('pazar_%s', '%s');\n", name,
                              home_password("postgres", name));
    }

    const Problem *problem = template_write(
        "databases.sql", VALUES({"wanted", buffer_text(&databases)}), "config/databases.sql", NULL);
    if (!problem)
        problem =
            template_write("databases.sh",
                           VALUES({"postgres_host", home.in_containers ? "postgres" : "127.0.0.1"},
                                  {"password", home_password("postgres", NULL)}),
                           "run/databases.sh", NULL);
    return problem ? problem : write_config("postgresql.conf", "postgres", " = ", changed);
}

/* Users exist for every service of the checkout, so that choosing others restarts no Redis. */
static const char *redis_users(const char *server, const char *store)
{
    Buffer users = {0};
    buffer_add_format(&users, "user default on >%s ~* &* +@all\n", home_password(server, NULL));
    for (const Manifest **service = services_all(); *service; service++) {
        const char *name = (*service)->name;
        if (!service_gets_store(*service, store))
            continue;

        buffer_add_format(&users,
                          "user %s on >%s ~%s:* &%s:* +@all -@admin -@dangerous -scan -randomkey"
                          " -client|tracking +info",
                          name, home_password(server, name), name, name);
        if (text_equal(store, "redis"))
            buffer_add_format(&users, " %%%s~session:*", text_equal(name, "customer") ? "RW" : "R");
        buffer_add_char(&users, '\n');
    }
    return buffer_text(&users);
}

static const Problem *configure_redis(const char *server, const char *store, bool *changed)
{
    const char *name = text_format("%s.conf", server);
    return template_write(
        name,
        VALUES({"users", redis_users(server, store)}, {"overrides", overrides_of(server, " ")}),
        text_format("config/%s", name), changed);
}

static bool config_mentions(const char *name, const char *text)
{
    const char *content = "";
    file_read(home_file("config/%s", name), &content);
    return strstr(content, text) != NULL;
}

bool store_is_set_up(const char *service, const char *store)
{
    const char *server = text_equal(store, "cache") ? "redis-cache" : store;
    if (!*processes_named(server))
        return false;
    if (text_equal(store, "postgres"))
        return config_mentions("databases.sql", text_format("'pazar_%s'", service));
    return text_equal(store, "opensearch") ||
           config_mentions(text_format("%s.conf", server), text_format("user %s on", service));
}

const Problem *process_configure(const Process *process, bool *changed)
{
    const Problem *problem = script_write(process, changed);
    if (problem)
        return problem;

    const char *name = process->name;
    if (text_equal(name, "kafka"))
        return write_config("kafka.properties", name, "=", changed);
    if (text_equal(name, "opensearch"))
        return write_config("opensearch.yml", name, ": ", changed);
    if (text_equal(name, "postgres"))
        return configure_postgres(changed);
    if (text_equal(name, "redis"))
        return configure_redis(name, "redis", changed);
    if (text_equal(name, "redis-cache"))
        return configure_redis(name, "cache", changed);
    if (text_equal(name, "gateway"))
        return gateway_configure(changed);
    return NULL;
}
