/* What can be refused from the headers alone. */
#include <string.h>

#include "common/base/secret.h"
#include "common/http/exchange.h"

enum {
    DEFAULT_MAX_BODY = 1 << 20
};

const Problem body_too_large = {.status = 413, .code = "body_too_large"};

const Problem server_overloaded = {
    .status = 503,
    .code = "overloaded",
    .detail = "Too many requests are in progress. Try again shortly.",
};

static const Problem no_route = {
    .status = 404,
    .code = "not_found",
    .detail = "There is no such route.",
};

static const Problem not_admin = {
    .status = 401,
    .code = "unauthorized",
    .detail = "This route needs the admin token or a staff token, as Authorization: Bearer.",
};

static const Problem not_service = {
    .status = 401,
    .code = "unauthorized",
    .detail = "This route needs the service token, as Authorization: Bearer.",
};

static bool bears(const Request *request, const char *token)
{
    return secret_equal(request_bearer(request), token);
}

static bool may_be_staff(const Request *request)
{
    const ServerOptions *options = server_options();
    const char *token = request_bearer(request);
    return bears(request, options->admin_token) ||
           (token && options->may_be_staff && options->may_be_staff(token));
}

const Problem *screening_name_staff(const Request *request)
{
    const ServerOptions *options = server_options();
    if (!bears(request, options->admin_token))
        return options->name_staff(request_bearer(request), &scope_current()->staff);
    scope_current()->staff = ADMIN_NAME;
    return NULL;
}

const Problem *screening_check(const Request *request)
{
    const Route *route = request->route;
    if (!route)
        return &no_route;
    if (route->access == ACCESS_ADMIN && !may_be_staff(request))
        return &not_admin;
    if (route->access == ACCESS_SERVICE && !bears(request, server_options()->service_token))
        return &not_service;
    return NULL;
}

size_t screening_max_body(const Request *request)
{
    const Route *route = request->route;
    return route && route->max_body ? route->max_body : DEFAULT_MAX_BODY;
}

/* A busy replica that failed its probes would be restarted, and unseen, just when it is needed. */
static bool is_probe(const char *path)
{
    return strcmp(path, "/healthz") == 0 || strcmp(path, "/readyz") == 0 ||
           strcmp(path, "/metrics") == 0;
}

bool screening_has_room(const Request *request, size_t in_flight)
{
    int64_t most = server_options()->max_requests;
    return most == 0 || in_flight < (size_t)most || is_probe(request->path);
}
