#include "tests/unit/http/fixture.h"

#include <arpa/inet.h>
#include <unistd.h>

#include "common/runtime/loop.h"
#include "proto/shop.pb-c.h"

Waiters held;
size_t held_count;

static const Problem *say(Request *request, const char *text)
{
    return reply_bytes(request, "text/plain", bytes_of(text));
}

static const Problem *say_sku(Request *request)
{
    return say(request, text_format("%s|%s", request_parameter(request, "sku"),
                                    text_or(request_query(request, "q"), "")));
}

static const Problem *say_newest(Request *request)
{
    reply_header(request, "Cache-Control", "max-age=5");
    reply_header(request, "Link", "one\r\nSet-Cookie: two");
    return say(request, "newest");
}

static bool say_cached(Request *request)
{
    return g_str_has_suffix(request_target(request), "?cached") && !say(request, "cached");
}

static const Problem *echo(Request *request)
{
    return reply(request, request->input);
}

static const Problem *do_nothing(Request *)
{
    return NULL;
}

static const Problem *hold(Request *request)
{
    held_count++;
    task_wait(&held, NO_DEADLINE);
    held_count--;
    return say(request, text_copy("released"));
}

static const Problem *fail_with(Request *request)
{
    int64_t status = 0;
    text_to_integer(request_parameter(request, "status"), &status);
    reply_header(request, "Cache-Control", "max-age=5");
    return problem_new((int)status, "as_asked", "The inner cause.");
}

static const Problem *describe_scope(Request *request)
{
    SkuQuantity *described = sku_quantity_new();
    described->sku = scope_current()->trace.correlation_id;
    described->quantity = deadline_left(scope_current()->deadline);
    return reply(request, described);
}

static const Route routes[] = {
    {"GET", "/skus/{sku}", .handle = say_sku, .shortcut = say_cached},
    {"GET", "/skus/newest", .handle = say_newest},
    {"POST", "/lines", .handle = echo, .takes = &line__descriptor, .status = 201, .max_body = 1000},
    {"GET", "/pages", .handle = echo, .takes = &page_request__descriptor},
    {"POST", "/pages", .handle = echo, .takes = &page_request__descriptor},
    {"POST", "/once", .handle = do_nothing, .needs_idempotency_key = true},
    {"GET", "/hold", .handle = hold},
    {"GET", "/healthz", .handle = do_nothing},
    {"GET", "/nothing", .handle = reply_nothing},
    {"POST", "/fail/{status}", .handle = fail_with},
    {"POST", "/scope", .handle = describe_scope},
    {"GET", "/admin", ACCESS_ADMIN, .handle = do_nothing},
    {"POST", "/internal/scope", ACCESS_SERVICE, .handle = describe_scope},
    {"POST", "/internal/lines", ACCESS_SERVICE, .handle = echo, .takes = &line__descriptor},
    {"POST", "/internal/hold", ACCESS_SERVICE, .handle = hold},
    {0},
};

void wait_until_held(size_t count)
{
    for (Deadline deadline = deadline_in(MINUTES); held_count != count; task_sleep(1))
        assert_true(deadline_left(deadline) > 0);
}

const char *url_of(const char *path)
{
    return text_format("http://127.0.0.1:%d%s", server_port(), path);
}

HttpReply ask(const char *method, const char *path, const char *body, const Pair *headers)
{
    HttpCall call = {method, url_of(path), headers, .body = bytes_of(text_or(body, ""))};
    HttpReply answer;
    assert_null(http_send(&call, &answer));
    return answer;
}

const char *ask_raw(const char *request)
{
    struct sockaddr_in address = {AF_INET, htons(server_port()),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int client = socket(AF_INET, SOCK_STREAM, 0);
    g_assert(client >= 0);
    assert_int_equal(connect(client, (struct sockaddr *)&address, sizeof address), 0);

    Watch *watch = watch_new(client);
    for (const char *end = request + strlen(request); request < end;) {
        assert_true(watch_wait(watch, UV_WRITABLE, deadline_in(MINUTES)));
        ssize_t size = write(client, request, end - request);
        assert_true(size > 0);
        request += size;
    }

    Buffer answer = {0};
    char part[4096];
    for (ssize_t size = 1; size > 0; buffer_add(&answer, part, size)) {
        assert_true(watch_wait(watch, UV_READABLE, deadline_in(MINUTES)));
        size = read(client, part, sizeof part);
        assert_true(size >= 0);
    }
    watch_free(watch);
    close(client);
    return buffer_text(&answer);
}

typedef struct Run {
    int (*tests)(void);
    int result;
} Run;

static void serve_and_test(void *argument)
{
    static const Route *const tables[] = {routes, NULL};
    ServerOptions options = {
        .listen = "127.0.0.1:0",
        .tables = tables,
        .admin_token = "admin-secret",
        .service_token = "service-secret",
        .cors_origins = "https://a.example, https://b.example/",
        .max_requests = FIXTURE_MAX_REQUESTS,
        .request_timeout_ms = HOURS,
    };
    Run *run = argument;
    run->result = server_start(&options) ? 1 : run->tests();
    server_drain(deadline_in(MINUTES));
}

int run_with_server(int (*tests)(void))
{
    Run run = {.tests = tests};
    runtime_run(serve_and_test, &run);
    return run.result;
}
