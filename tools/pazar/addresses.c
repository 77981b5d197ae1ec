/* Where the parts of a home's stack listen. */
#include "tools/pazar/home.h"

const char *home_address(const char *server, int port)
{
    return text_format("%s:%d", home.in_containers ? server : "127.0.0.1", home.port + port);
}

const char *home_gateway_url(void)
{
    return text_format("http://%s", home_address("gateway", PORT_GATEWAY));
}

const char *home_sandbox_url(void)
{
    return text_format("http://%s", home_address("sandbox", PORT_SANDBOX));
}

const char *home_opensearch_url(void)
{
    return text_format("http://%s", home_address("opensearch", PORT_OPENSEARCH));
}

const char *home_kafka_brokers(void)
{
    return home_address("kafka", PORT_KAFKA);
}

const char *home_password(const char *server, const char *service)
{
    return home_secret(text_format("password of %s on %s", text_or(service, "-"), server));
}

const char *home_postgres_url(const char *service)
{
    const char *role = service ? text_format("pazar_%s", service) : "postgres";
    return text_format("postgresql://%s:%s@%s/%s%s", role, home_password("postgres", service),
                       home_address("postgres", PORT_POSTGRES), role,
                       home.in_containers ? "?sslmode=disable" : "");
}

const char *home_redis_url(const char *server, const char *service)
{
    Port port = text_equal(server, "redis") ? PORT_REDIS : PORT_REDIS_CACHE;
    return text_format("redis://%s:%s@%s", text_or(service, "default"),
                       home_password(server, service), home_address(server, port));
}
