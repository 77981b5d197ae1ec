#include "tools/pazar/calls.h"

#include "tools/pazar/command.h"
#include "tools/pazar/print.h"

static const char *staff_token;

static const Problem *send_to(const char *name, const char *origin, HttpCall call, HttpReply *reply)
{
    if (g_str_has_prefix(call.url, "/admin/"))
        call.bearer = text_or(staff_token, home_secret("admin-token"));
    if (!call.timeout_ms)
        call.timeout_ms = 2 * MINUTES;
    call.url = text_format("%s%s", origin, call.url);

    const Problem *problem = http_send(&call, reply);
    if (problem)
        return problem_unavailable("Cannot reach %s; see `pazar status`. %s", name,
                                   problem->detail);
    return reply->status / 100 == 2 ? NULL : problem_from_json(reply->status, reply->body);
}

static HttpCall json_call(const char *method, const char *path, const json_t *body)
{
    HttpCall call = {.method = method, .url = path};
    if (body) {
        call.content_type = "application/json";
        call.body = json_bytes(body);
    }
    return call;
}

static const Problem *read_answer(const HttpReply *reply, json_t **answer)
{
    if (!answer)
        return NULL;

    json_error_t error = {0};
    Bytes body = reply->body.length ? reply->body : bytes_of("{}");
    *answer = json_loadb(body.data, body.length, 0, &error);
    return *answer ? NULL : problem_failed("The answer is not JSON: %s.", error.text);
}

const Problem *gateway_send(HttpCall call, HttpReply *reply)
{
    return send_to("the gateway", home_gateway_url(), call, reply);
}

const Problem *gateway_call(const char *method, const char *path, const json_t *body,
                            json_t **answer)
{
    HttpReply reply;
    const Problem *problem = gateway_send(json_call(method, path, body), &reply);
    return problem ? problem : read_answer(&reply, answer);
}

const Problem *replica_call(const Process *replica, const char *method, const char *path,
                            const json_t *body, json_t **answer)
{
    HttpCall call = json_call(method, path, body);
    call.bearer = home_secret("service-token");

    HttpReply reply;
    const Problem *problem = send_to(replica->instance, process_url(replica), call, &reply);
    return problem ? problem : read_answer(&reply, answer);
}

const Problem *service_call(const char *service, const char *method, const char *path,
                            const json_t *body, json_t **answer)
{
    const Problem *problem = problem_unavailable("This stack does not run %s.", service);
    for (const Process **replica = processes_named(service); *replica; replica++) {
        problem = replica_call(*replica, method, path, body, answer);
        if (!problem_is_transient(problem))
            break;
    }
    return problem;
}

const Problem *staff_call(const char *method, const char *path, const json_t *body, json_t **answer)
{
    staff_token = g_getenv("STAFF_TOKEN");
    const Problem *problem = service_call("trace", method, path, body, answer);
    staff_token = NULL;
    return problem;
}

const Problem *staff_list(const char *path, json_t **page)
{
    json_t *items = json_array();
    const char *cursor = "";
    do {
        const char *next = text_format("%s&cursor=%s", path, text_for_url(cursor));
        const Problem *problem = staff_call("GET", next, NULL, page);
        if (problem)
            return problem;
        json_array_extend(items, json_object_get(*page, "items"));
        cursor = json_text(*page, "next_cursor");
    } while (*cursor);
    json_object_set(*page, "items", items);
    return NULL;
}
