#include "tools/pazar/stack/template.h"

#include <string.h>

#include "common/base/buffer.h"
#include "common/base/scope.h"

static const char *const port_names[] = {
    [PORT_GATEWAY] = "gateway_port",
    [PORT_INTERNAL_GATEWAY] = "internal_gateway_port",
    [PORT_SUPERVISOR] = "supervisor_port",
    [PORT_POSTGRES] = "postgres_port",
    [PORT_REDIS] = "redis_port",
    [PORT_REDIS_CACHE] = "redis_cache_port",
    [PORT_KAFKA] = "kafka_port",
    [PORT_KAFKA_CONTROLLER] = "kafka_controller_port",
    [PORT_OPENSEARCH] = "opensearch_port",
    [PORT_OPENSEARCH_TRANSPORT] = "opensearch_transport_port",
    [PORT_SANDBOX] = "sandbox_port",
    [PORT_SMTP] = "smtp_port",
};

const char *listen_host(void)
{
    return home.in_containers ? "0.0.0.0" : "127.0.0.1";
}

static const char *find(const Pair *values, const char *name)
{
    for (; values && values->name; values++)
        if (text_equal(values->name, name))
            return values->value;
    return NULL;
}

static const char *value_of(const char *name, const Pair *values)
{
    const char *given = find(values, name);
    if (given)
        return given;

    for (size_t port = 0; port < COUNT_OF(port_names); port++)
        if (text_equal(port_names[port], name))
            return text_format("%d", home.port + (int)port);

    return find(VALUES({"url", text_format("http://127.0.0.1:%d", home.port)},
                       {"sandbox_url", home_sandbox_url()},
                       {"smtp_url", text_format("smtp://%s", home_address("sandbox", PORT_SMTP))},
                       {"kafka_brokers", home_kafka_brokers()}, {"listen_host", listen_host()}),
                name);
}

const char *template_fill(const char *text, const Pair *values)
{
    Buffer filled = {0};
    while (*text) {
        size_t length = *text == '@' ? strcspn(text + 1, "@ \n") : 0;
        const char *value = NULL;
        if (length && text[length + 1] == '@')
            value = value_of(text_from((Bytes){text + 1, length}), values);

        if (value) {
            buffer_add_text(&filled, value);
            text += length + 2;
        } else {
            buffer_add_char(&filled, *text++);
        }
    }
    return buffer_text(&filled);
}

const Problem *template_read(const char *name, const Pair *values, const char **filled)
{
    const char *text;
    const Problem *problem =
        file_read(text_format("%s/deploy/local/%s", home.checkout, name), &text);
    if (!problem)
        *filled = template_fill(text, values);
    return problem;
}

const Problem *template_write(const char *name, const Pair *values, const char *target,
                              bool *changed)
{
    const char *filled;
    const Problem *problem = template_read(name, values, &filled);
    return problem ? problem : file_write(home_file("%s", target), filled, changed);
}
