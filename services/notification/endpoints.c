/* Staff register, read and delete the endpoints that get webhooks. */
#include <glib.h>
#include <sodium.h>

#include "common/base/secret.h"
#include "common/http/address.h"
#include "common/store/store.h"
#include "services/notification/webhook.h"

enum {
    SECRET_SIZE = 32
};

const Aggregate webhook_registry = {
    .table = "webhook_registry",
    .type = &webhook_registry__descriptor,
};

static const Problem *check_registration(const WebhookRegistration *registration)
{
    static const char *const types[] = {"order.placed",    "order.shipped",  "order.delivered",
                                        "order.cancelled", "order.refunded", NULL};

    for (size_t i = 0; i < registration->n_events; i++) {
        if (!g_strv_contains(types, registration->events[i]))
            return problem_in_field(text_format("/events/%zu", i), "Must be one of %s.",
                                    (char *)scope_own(g_strjoinv(", ", (char **)types), g_free));
    }

    const char *host = url_host(registration->url);
    if (!host)
        return problem_in_field("/url", "Must be an http or https URL.");
    /* What a name leads to can change, so it is checked at each delivery instead. */
    if (host_is_private(host) && !webhook_options.allow_private)
        return problem_in_field("/url", "Must lead to a public address, unless the operator sets "
                                        "webhook-allow-private.");
    return NULL;
}

static const char *new_signing_secret(void)
{
    unsigned char key[SECRET_SIZE];
    randombytes_buf(key, sizeof key);
    g_autofree char *encoded = g_base64_encode(key, sizeof key);
    return text_format(SECRET_PREFIX "%s", encoded);
}

static const Problem *add_endpoint(Change *change, void *endpoint)
{
    WebhookRegistry *registry = change_open(change, &webhook_registry, REGISTRY_KEY);
    if (registry->n_endpoints >= MAX_ENDPOINTS)
        return problem_new(409, "too_many_endpoints",
                           "A shop can have %d webhook endpoints. Delete one first.",
                           MAX_ENDPOINTS);
    APPEND(registry, endpoints, endpoint);
    return NULL;
}

const Problem *register_endpoint(Request *request)
{
    const WebhookRegistration *registration = request->input;
    const Problem *problem = check_registration(registration);
    if (problem)
        return problem;

    WebhookEndpoint *endpoint = webhook_endpoint_new();
    endpoint->id = id_new();
    endpoint->url = registration->url;
    endpoint->events = registration->events;
    endpoint->n_events = registration->n_events;
    endpoint->description = registration->description;
    endpoint->created_at = time_now();
    endpoint->secret = new_signing_secret();
    problem = store_run(add_endpoint, endpoint);
    return problem ? problem : reply(request, endpoint);
}

/* The endpoint's job finds it gone, and clears its deliveries away. */
static const Problem *remove_endpoint(Change *change, void *id)
{
    WebhookRegistry *registry = change_open(change, &webhook_registry, REGISTRY_KEY);
    size_t kept = 0;
    for (size_t i = 0; i < registry->n_endpoints; i++) {
        if (!text_equal(registry->endpoints[i]->id, id))
            registry->endpoints[kept++] = registry->endpoints[i];
    }
    if (kept == registry->n_endpoints)
        return problem_not_found("webhook endpoint");

    registry->n_endpoints = kept;
    change_schedule(change, &webhook_job, id, NULL, 0);
    return NULL;
}

const Problem *delete_endpoint(Request *request)
{
    return store_run(remove_endpoint, (void *)request_parameter(request, "id"));
}

static const Problem *registry_read(WebhookRegistry **registry)
{
    const Problem *problem = store_read(&webhook_registry, REGISTRY_KEY, (void *)registry, NULL);
    if (!problem && !*registry)
        *registry = webhook_registry_new();
    return problem;
}

const Problem *endpoint_read(const char *id, WebhookEndpoint **endpoint)
{
    WebhookRegistry *registry = NULL;
    const Problem *problem = registry_read(&registry);
    if (problem)
        return problem;

    for (size_t i = 0; i < registry->n_endpoints; i++) {
        if (text_equal(registry->endpoints[i]->id, id)) {
            *endpoint = registry->endpoints[i];
            return NULL;
        }
    }
    return problem_not_found("webhook endpoint");
}

static WebhookEndpoint *without_secret(WebhookEndpoint *endpoint)
{
    endpoint->secret = "";
    return endpoint;
}

const Problem *get_endpoint(Request *request)
{
    WebhookEndpoint *endpoint = NULL;
    const Problem *problem = endpoint_read(request_parameter(request, "id"), &endpoint);
    return endpoint ? reply(request, without_secret(endpoint)) : problem;
}

const Problem *list_endpoints(Request *request)
{
    WebhookRegistry *registry = NULL;
    const Problem *problem = registry_read(&registry);
    if (problem)
        return problem;

    WebhookEndpointPage *page = webhook_endpoint_page_new();
    for (size_t i = 0; i < registry->n_endpoints; i++)
        APPEND(page, items, without_secret(registry->endpoints[i]));
    return reply(request, page);
}
