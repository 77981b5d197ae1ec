#include <stdio.h>

#include "tools/pazar/command.h"
#include "tools/pazar/print.h"
#include "tools/pazar/stack/process.h"
#include "tools/pazar/stack/release.h"
#include "tools/pazar/stack/template.h"

static json_t *addresses(void)
{
    const Pair *pairs = VALUES(
        {"url", home_gateway_url()}, {"admin_token", home_secret("admin-token")},
        {"service_token", home_secret("service-token")}, {"sandbox_url", home_sandbox_url()},
        {"smtp_url", template_fill("@smtp_url@", NULL)}, {"kafka_brokers", home_kafka_brokers()},
        {"postgres_url", home_postgres_url(NULL)}, {"redis_url", home_redis_url("redis", NULL)},
        {"cache_url", home_redis_url("redis-cache", NULL)},
        {"opensearch_url", home_opensearch_url()});

    json_t *all = json_object();
    for (; pairs->name; pairs++)
        json_object_set_new(all, pairs->name, json_string(pairs->value));
    return all;
}

static json_t *describe_service(const Manifest *service)
{
    json_t *replicas = json_array();
    for (const Process **replica = processes_named(service->name); *replica; replica++)
        json_array_append_new(replicas, json_pack("{s:s, s:s}", "instance", (*replica)->instance,
                                                  "url", process_url(*replica)));

    const char *name = service->name;
    char **stores = service->stores;
    return json_pack("{s:o, s:s*, s:s*, s:s*}", "replicas", replicas, "database_url",
                     list_has(stores, "postgres") ? home_postgres_url(name) : NULL, "redis_url",
                     list_has(stores, "redis") ? home_redis_url("redis", name) : NULL, "cache_url",
                     list_has(stores, "cache") ? home_redis_url("redis-cache", name) : NULL);
}

static void print_everything(json_t *all)
{
    json_t *services = json_object();
    for (const Manifest **service = services_chosen(); *service; service++)
        json_object_set_new(services, (*service)->name, describe_service(*service));

    json_t *secrets = json_object();
    for (const Manifest **service = services_all(); *service; service++)
        for (char **name = (*service)->secrets; *name; name++)
            json_object_set_new(secrets, *name, json_string(home_secret(*name)));

    json_object_set_new(all, "services", services);
    json_object_set_new(all, "secrets", secrets);
    print_json(all);
}

/* Without the PAZAR_ prefix, which would turn them into settings at the next `pazar up`. */
static void print_for_shell(json_t *all)
{
    for (void *at = json_object_iter(all); at; at = json_object_iter_next(all, at)) {
        g_autofree char *name = g_ascii_strup(json_object_iter_key(at), -1);
        g_autofree char *value = g_shell_quote(json_string_value(json_object_iter_value(at)));
        printf("%s=%s\n", name, value);
    }
}

static const Problem *env(char **arguments)
{
    (void)arguments;
    if (json_wanted)
        print_everything(addresses());
    else
        print_for_shell(addresses());
    return NULL;
}

const Command env_command = {
    .name = "env",
    .summary = "Print the stack's addresses and credentials, as shell variables or JSON",
    .run = env,
};
