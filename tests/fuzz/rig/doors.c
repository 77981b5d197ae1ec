#include "tests/fuzz/rig/doors.h"

#include <jansson.h>
#include <string.h>

#include "common/base/secret.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/stand_ins.h"
#include "tests/fuzz/rig/target.h"

static Bytes take_line(Bytes *content)
{
    return take_until(content, "\n");
}

static void send_event(const Door *door, Bytes content)
{
    static int64_t offset;

    Event event = {.topic = door->topic,
                   .offset = offset++,
                   .key = as_utf8(take_line(&content)),
                   .id = id_new(),
                   .type = door->type->name,
                   .correlation_id = USUAL_ID,
                   .causation_id = "",
                   .traceparent = "",
                   .occurred_at = USUAL_TIME};
    event.payload = bytes_copy(content);
    door->feed->apply(&event, 1);
}

static void add_header(const char *name, const char *value)
{
    PUSH(surroundings.headers.items, surroundings.headers.count, ((Pair){name, value}));
}

static Exchange *exchange_for(const char *target, Bytes body)
{
    Exchange *exchange = scope_allocate(1, sizeof(Exchange) + strlen(target) + 1);
    memcpy(exchange->target, target, strlen(target) + 1);
    exchange->request.raw_body = (Bytes){text_from(body), body.length};
    surroundings.headers = (Pairs){0};
    return exchange;
}

Request *request_with(const char *header, const char *value, Bytes body)
{
    Exchange *exchange = exchange_for("/", body);
    add_header(header, value);
    return &exchange->request;
}

/* As the router would have matched it: a parameter is one segment, and is not empty. */
static const char *take_path(const char *pattern, Bytes *content)
{
    Buffer path = {0};
    for (const char *brace; (brace = strchr(pattern, '{')); pattern = strchr(brace, '}') + 1) {
        buffer_add(&path, pattern, brace - pattern);
        buffer_add_text(&path,
                        text_or(g_strdelimit(text_from(take_line(content)), "/?", '_'), "_"));
    }
    buffer_add_text(&path, pattern);
    return buffer_text(&path);
}

static void send_request(const Route *route, Bytes content)
{
    const char *path = take_path(route->path, &content);
    const char *query = text_from(take_line(&content));
    const char *bearer = text_from(take_line(&content));
    Exchange *exchange = exchange_for(text_format("%s?%s", path, query), content);
    Request *request = &exchange->request;
    request->route = route;
    request->method = route->method;
    request->path = path;
    add_header("Authorization", text_format("Bearer %s", bearer));
    add_header("Idempotency-Key", digest_of(content));
    if (route->access == ACCESS_SERVICE)
        add_header("Content-Type", PROTOBUF_TYPE);
    scope_current()->staff = route->access == ACCESS_ADMIN ? ADMIN_NAME : NULL;

    const Problem *problem = request_decode(request);
    if (!problem)
        problem = route->handle(request);
    if (problem)
        REQUIRE(is_json(problem_to_json(problem)));
    else if (text_equal(exchange->answer.content_type, "application/json"))
        REQUIRE(is_json(exchange->answer.body));
}

void door_send(const Door *door, Bytes content)
{
    if (door->route)
        send_request(door->route, content);
    else
        send_event(door, content);
}

static void add_query(Buffer *content, const void *message)
{
    Bytes json = codec_to_json(message);
    json_t *fields = json_loadb(json.data, json.length, 0, NULL);
    const char *name;
    const json_t *value;
    json_object_foreach(fields, name, value)
    {
        const json_t *one = json_is_array(value) ? json_array_get(value, 0) : value;
        const char *text =
            json_is_string(one) ? json_string_value(one) : json_dumps(one, JSON_ENCODE_ANY);
        if (text)
            buffer_add_format(content, "%s=%s&", text_for_url(name), text_for_url(text));
    }
}

static void add_request(Buffer *content, const Route *route, Bytes *choices)
{
    for (const char *brace = route->path; (brace = strchr(brace + 1, '{'));)
        buffer_add_format(content, "%s\n", text_for_url(invent_text(choices)));

    const void *message = route->takes ? invent_message(route->takes, choices) : NULL;
    bool has_query = text_equal(route->method, "GET") || text_equal(route->method, "DELETE");
    if (message && has_query)
        add_query(content, message);
    buffer_add_text(content, "\n\n");
    if (message && !has_query) {
        Bytes body =
            route->access == ACCESS_SERVICE ? message_pack(message) : codec_to_json(message);
        buffer_add(content, body.data, body.length);
    }
}

Bytes door_invent(const Door *door, Bytes choices)
{
    Buffer content = {0};
    if (door->route) {
        add_request(&content, door->route, &choices);
    } else {
        buffer_add_format(&content, "%s\n", invent_text(&choices));
        Bytes payload = message_pack(invent_message(door->type, &choices));
        buffer_add(&content, payload.data, payload.length);
    }
    return buffer_bytes(&content);
}
