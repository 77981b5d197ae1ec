#include "common/http/listener.h"
#include "tests/unit/http/fixture.h"

static HttpReply get(const char *path)
{
    return ask("GET", path, NULL, NULL);
}

static void assert_problem(HttpReply answer, int status, const char *code)
{
    assert_int_equal(answer.status, status);
    assert_string_equal(http_reply_header(&answer, "Content-Type"), "application/problem+json");
    assert_non_null(http_reply_header(&answer, "Correlation-Id"));
    assert_string_equal(problem_from_json(status, answer.body)->code, code);
}

static const char *header_of(HttpReply answer, const char *name)
{
    return text_or(http_reply_header(&answer, name), "");
}

static void a_path_is_split_before_it_is_decoded(void **)
{
    assert_string_equal(get("/skus/A%2FB%2520+%C4%B1?q=x+y%26&&z").body.data, "A/B%20+ı|x y&");
    assert_problem(get("/skus/A/B"), 404, "not_found");
    assert_problem(get("/skus/"), 404, "not_found");
}

static void a_url_that_is_not_text_is_refused(void **)
{
    const char *paths[] = {"/skus/a%00b", "/skus/%FF",     "/skus/%0A",     "/skus/a%2",
                           "/skus/%zz",   "/skus/a?q=%00", "/skus/a?%C4=1", "/skus/a?q=%"};
    for (size_t i = 0; i < COUNT_OF(paths); i++)
        assert_problem(get(paths[i]), 400, "malformed_url");
}

static void an_exact_route_wins_and_a_shortcut_skips_the_handler(void **)
{
    assert_string_equal(get("/skus/newest").body.data, "newest");
    assert_string_equal(get("/skus/a?cached").body.data, "cached");
}

static void head_is_served_and_other_methods_are_told_what_is_allowed(void **)
{
    HttpReply head = ask("HEAD", "/skus/newest", NULL, NULL);
    assert_int_equal(head.body.length, 0);
    assert_string_equal(header_of(head, "Content-Length"), "6");

    HttpReply put = ask("PUT", "/pages", "{}", NULL);
    assert_problem(put, 405, "method_not_allowed");
    assert_string_equal(header_of(put, "Allow"), "GET, HEAD, POST, OPTIONS");
}

static void input_comes_from_the_query_or_from_json_of_any_content_type(void **)
{
    assert_string_equal(get("/pages?limit=7").body.data, "{\"limit\":7}");
    assert_problem(get("/pages?limit=-1"), 422, "invalid_field");

    const Pair *protobuf = HEADERS({"Content-Type", "application/x-protobuf"});
    assert_int_equal(ask("POST", "/lines", "{\"sku\":\"A\",\"quantity\":1}", protobuf).status, 201);
    assert_problem(ask("POST", "/lines", "{", NULL), 400, "malformed_body");
}

static void a_body_may_be_absent_only_if_nothing_in_it_is_required(void **)
{
    assert_int_equal(ask("POST", "/pages", NULL, NULL).status, 200);
    assert_problem(ask("POST", "/lines", NULL, NULL), 400, "malformed_body");
}

static void a_large_body_is_refused_unread_and_the_sender_still_gets_the_answer(void **)
{
    const char *head = "POST /lines HTTP/1.1\r\nHost: a\r\nContent-Length: 8000000\r\n\r\n";
    assert_true(g_str_has_prefix(ask_raw(head), "HTTP/1.1 413"));
    assert_non_null(strstr(ask_raw(text_format("%s%8000000s", head, "")), "1000 bytes"));

    const Pair *chunked = HEADERS({"Transfer-Encoding", "chunked"});
    assert_problem(ask("POST", "/lines", text_format("%1001s", ""), chunked), 413,
                   "body_too_large");
    const char *largest = text_format("%1000s", "{\"sku\":\"A\",\"quantity\":1}");
    assert_int_equal(ask("POST", "/lines", largest, chunked).status, 201);
}

static void a_token_opens_only_its_own_routes(void **)
{
    const char *wrong[] = {"", "Bearer", "admin-secret", "Bearer admin", "Bearer service-secret"};
    for (size_t i = 0; i < COUNT_OF(wrong); i++) {
        HttpReply answer = ask("GET", "/admin", NULL, HEADERS({"Authorization", wrong[i]}));
        assert_problem(answer, 401, "unauthorized");
        assert_string_equal(header_of(answer, "WWW-Authenticate"), "Bearer");
    }
    const Pair *admin = HEADERS({"Authorization", "bearer admin-secret"});
    assert_int_equal(ask("GET", "/admin", NULL, admin).status, 204);
    assert_int_equal(ask("POST", "/internal/scope", NULL, admin).status, 401);
}

static HttpReply post_with_key(const char *key)
{
    return ask("POST", "/once", NULL, HEADERS({"Idempotency-Key", key}));
}

static void an_idempotency_key_is_short_and_printable(void **)
{
    assert_problem(post_with_key(""), 400, "idempotency_key_missing");
    assert_problem(post_with_key("şifre"), 400, "idempotency_key_invalid");
    assert_problem(post_with_key(text_format("%0256d", 1)), 400, "idempotency_key_invalid");
    assert_int_equal(post_with_key(text_format("%0255d", 1)).status, 204);
}

static void answers_are_not_cached_unless_the_handler_says_so(void **)
{
    assert_string_equal(header_of(get("/skus/a"), "Cache-Control"), "no-store");
    assert_string_equal(header_of(get("/skus/a"), "X-Content-Type-Options"), "nosniff");
    assert_string_equal(header_of(get("/skus/newest"), "Cache-Control"), "max-age=5");
    assert_string_equal(header_of(ask("POST", "/fail/409", NULL, NULL), "Cache-Control"),
                        "no-store");
}

static void a_line_break_cannot_add_a_header(void **)
{
    assert_string_equal(header_of(get("/skus/newest"), "Set-Cookie"), "");
}

static void a_callers_correlation_id_is_kept_if_it_is_well_formed(void **)
{
    HttpReply kept = ask("GET", "/skus/a", NULL, HEADERS({"Correlation-Id", "mine-1"}));
    assert_string_equal(header_of(kept, "Correlation-Id"), "mine-1");
    HttpReply replaced = ask("GET", "/skus/a", NULL, HEADERS({"Correlation-Id", "<b>"}));
    assert_true(g_uuid_string_is_valid(header_of(replaced, "Correlation-Id")));
}

static void the_public_is_not_told_the_cause_of_an_internal_error(void **)
{
    assert_null(strstr(ask("POST", "/fail/500", NULL, NULL).body.data, "inner"));
    assert_string_equal(header_of(ask("POST", "/fail/429", NULL, NULL), "Retry-After"), "1");
}

static void only_listed_origins_pass_cors(void **)
{
    HttpReply allowed = ask("OPTIONS", "/admin", NULL, HEADERS({"Origin", "https://b.example"}));
    assert_int_equal(allowed.status, 204);
    assert_string_equal(header_of(allowed, "Access-Control-Allow-Origin"), "https://b.example");
    assert_non_null(strstr(header_of(allowed, "Access-Control-Allow-Headers"), "Idempotency-Key"));

    HttpReply other = ask("GET", "/skus/a", NULL, HEADERS({"Origin", "https://a.exam"}));
    assert_string_equal(header_of(other, "Access-Control-Allow-Origin"), "");
    assert_string_equal(header_of(other, "Vary"), "Origin");
}

static void a_taken_or_malformed_address_is_named(void **)
{
    int listener = -1;
    const char *taken = text_format("127.0.0.1:%d", server_port());
    assert_non_null(strstr(listener_open(taken, &listener)->detail, taken));
    assert_non_null(strstr(listener_open("127.0.0.1", &listener)->detail, "host:port"));
}

static void count_release(void *released)
{
    *(int *)released += text_equal(get("/hold").body.data, "released");
}

static void past_the_bound_requests_are_refused_at_once_but_probes_pass(void **)
{
    TaskGroup callers = {0};
    int released = 0;
    for (int i = 0; i < FIXTURE_MAX_REQUESTS; i++)
        group_start(&callers, count_release, &released);
    wait_until_held(FIXTURE_MAX_REQUESTS);

    assert_problem(get("/skus/a"), 503, "overloaded");
    assert_string_equal(header_of(get("/skus/a"), "Retry-After"), "1");
    assert_int_equal(get("/healthz").status, 204);

    wake_all(&held);
    group_wait(&callers, NO_DEADLINE);
    assert_int_equal(released, FIXTURE_MAX_REQUESTS);
    assert_int_equal(get("/skus/a").status, 200);
}

static void call_from_backlog(void *answered)
{
    const char *answer = ask_raw("GET /skus/a HTTP/1.1\r\nHost: a\r\n\r\n");
    *(bool *)answered = g_str_has_prefix(answer, "HTTP/1.1 200");
    wake_all(&held);
}

static void draining_answers_those_in_flight_and_those_in_the_backlog(void **)
{
    TaskGroup callers = {0};
    int released = 0;
    bool answered = false;
    group_start(&callers, count_release, &released);
    wait_until_held(1);
    group_start(&callers, call_from_backlog, &answered);

    server_drain(deadline_in(MINUTES));
    group_wait(&callers, NO_DEADLINE);
    assert_int_equal(released, 1);
    assert_true(answered);
}

static int run(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_path_is_split_before_it_is_decoded),
        cmocka_unit_test(a_url_that_is_not_text_is_refused),
        cmocka_unit_test(an_exact_route_wins_and_a_shortcut_skips_the_handler),
        cmocka_unit_test(head_is_served_and_other_methods_are_told_what_is_allowed),
        cmocka_unit_test(input_comes_from_the_query_or_from_json_of_any_content_type),
        cmocka_unit_test(a_body_may_be_absent_only_if_nothing_in_it_is_required),
        cmocka_unit_test(a_large_body_is_refused_unread_and_the_sender_still_gets_the_answer),
        cmocka_unit_test(a_token_opens_only_its_own_routes),
        cmocka_unit_test(an_idempotency_key_is_short_and_printable),
        cmocka_unit_test(answers_are_not_cached_unless_the_handler_says_so),
        cmocka_unit_test(a_line_break_cannot_add_a_header),
        cmocka_unit_test(a_callers_correlation_id_is_kept_if_it_is_well_formed),
        cmocka_unit_test(the_public_is_not_told_the_cause_of_an_internal_error),
        cmocka_unit_test(only_listed_origins_pass_cors),
        cmocka_unit_test(a_taken_or_malformed_address_is_named),
        cmocka_unit_test(past_the_bound_requests_are_refused_at_once_but_probes_pass),
        cmocka_unit_test(draining_answers_those_in_flight_and_those_in_the_backlog),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void)
{
    return run_with_server(run);
}
