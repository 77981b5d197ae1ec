#include <sys/socket.h>

#include "common/http/listener.h"
#include "common/http/peer.h"
#include "common/http/rate_limit.h"
#include "proto/shop.pb-c.h"
#include "tests/unit/http/fixture.h"

static const char *outcome_of(HttpCall call)
{
    HttpReply answer;
    const Problem *problem = http_send(&call, &answer);
    return problem ? problem->code : "answered";
}

static Peer new_peer(int64_t timeout_ms)
{
    return (Peer){url_of(""), "service-secret", timeout_ms, .breaker = {.name = "stock"}};
}

static void a_public_only_call_refuses_loopback_even_with_a_connection_kept(void **)
{
    assert_string_equal(outcome_of((HttpCall){.url = url_of("/healthz")}), "answered");

    const char *hosts[] = {"127.0.0.1", "localhost", "2130706433", "[::ffff:127.0.0.1]"};
    for (size_t i = 0; i < COUNT_OF(hosts); i++) {
        const char *url = text_format("http://%s:%d/healthz", hosts[i], server_port());
        assert_string_equal(outcome_of((HttpCall){.url = url, .public_only = true}),
                            "private_address");
    }
}

static void bad_calls_and_large_replies_are_problems(void **)
{
    const char *url = url_of("/skus/newest");
    const char *ftp = text_format("ftp://127.0.0.1:%d/", server_port());
    assert_string_equal(outcome_of((HttpCall){.url = ftp}), "invalid_url");
    assert_string_equal(outcome_of((HttpCall){.url = url, .bearer = "a\r\nb"}), "invalid_header");
    assert_string_equal(outcome_of((HttpCall){.url = url, .max_reply = 5}), "reply_too_large");
    assert_string_equal(outcome_of((HttpCall){.url = url, .max_reply = 6}), "answered");
}

static void a_lost_answer_is_transient_and_shows_no_secret(void **)
{
    HttpCall call = {.url =
                         text_format("http://a:secret@127.0.0.1:%d/nothing?secret", server_port())};
    HttpReply answer;
    const Problem *problem = http_send(&call, &answer);
    assert_true(problem_is_transient(problem));
    assert_null(strstr(problem->detail, "secret"));
}

static void call_health(void *)
{
    outcome_of((HttpCall){.url = url_of("/healthz")});
}

/* Closes the server's end of each connection, as a gateway that reloads does. */
static size_t hang_up_on_all(void)
{
    size_t count = 0;
    for (int descriptor = 0; descriptor < 1024; descriptor++) {
        struct sockaddr_storage peer;
        if (listener_port(descriptor) == server_port() &&
            getpeername(descriptor, (struct sockaddr *)&peer, &(socklen_t){sizeof peer}) == 0)
            count += shutdown(descriptor, SHUT_RDWR) == 0;
    }
    return count;
}

static void a_call_outlasts_any_number_of_dead_kept_connections(void **)
{
    for (int round = 0; round < 2; round++) {
        TaskGroup callers = {0};
        for (int i = 0; i < 20; i++)
            group_start(&callers, call_health, NULL);
        assert_true(group_wait(&callers, deadline_in(MINUTES)));
    }
    assert_true(hang_up_on_all() > 10);
    for (int i = 0; i < 5; i++)
        assert_string_equal(outcome_of((HttpCall){.url = url_of("/healthz")}), "answered");
}

static void a_peer_gets_the_ids_and_the_time_left(void **)
{
    Peer peer = new_peer(MINUTES);
    scope_current()->trace = trace_from("chain-1", NULL, NULL, NULL);
    SkuQuantity *seen = NULL;
    assert_null(peer_call(&peer, "/internal/scope", empty_new(), &sku_quantity__descriptor, &seen));
    assert_string_equal(seen->sku, "chain-1");
    assert_true(seen->quantity > 0 && seen->quantity <= MINUTES);

    HttpReply public = ask("POST", "/scope", NULL, HEADERS({"Pazar-Time-Left", "1"}));
    assert_null(codec_from_json(&sku_quantity__descriptor, public.body, &seen));
    assert_true(seen->quantity > MINUTES);
}

static void a_peers_refusals_come_back_and_leave_the_breaker_closed(void **)
{
    Peer peer = new_peer(MINUTES);
    for (int i = 0; i < 6; i++) {
        const Problem *problem = peer_call(&peer, "/internal/lines", line_new(), NULL, NULL);
        assert_string_equal(problem->errors[0].pointer, "/sku");
    }
    for (int i = 0; i < 6; i++)
        assert_string_equal(peer_call(&peer, "/fail/503", empty_new(), NULL, NULL)->code,
                            "as_asked");
    assert_int_equal(peer.breaker.failures, 0);
}

static void a_call_ends_at_its_deadline_and_the_handler_may_finish_later(void **)
{
    Peer peer = new_peer(20);
    while (held_count == 0)
        assert_true(
            problem_is_transient(peer_call(&peer, "/internal/hold", empty_new(), NULL, NULL)));
    assert_true(peer.breaker.failures > 0);

    wake_all(&held);
    assert_int_equal(ask("GET", "/healthz", NULL, NULL).status, 204);
}

static void a_breaker_opens_after_five_failures_in_a_row_and_closes_on_a_good_probe(void **)
{
    Breaker breaker = {.name = "payment"};
    for (int i = 0; i < 9; i++)
        breaker_record(&breaker, i == 4);
    assert_null(breaker_admit(&breaker));

    breaker_record(&breaker, false);
    breaker.next_probe = deadline_in(HOURS);
    assert_true(breaker_is_open(&breaker));
    assert_true(breaker_admit(&breaker)->retry_after_ms > 0);

    breaker.next_probe = 0;
    assert_false(breaker_is_open(&breaker));
    assert_null(breaker_admit(&breaker));
    assert_true(breaker.next_probe > 0);
    breaker_record(&breaker, true);
    assert_null(breaker_admit(&breaker));
}

static RateLimit limit;
static char turns[8];

static void take_turn(void *name)
{
    Urgency urgency = text_equal(name, "B") ? URGENCY_BUYER : URGENCY_BACKGROUND;
    if (!rate_limit_take(&limit, urgency))
        g_strlcat(turns, name, sizeof turns);
}

static void a_buyer_passes_background_work_which_keeps_its_order(void **)
{
    limit = (RateLimit){.per_second = 10, .tokens = -2, .refilled_at = stopwatch()};
    TaskGroup callers = {0};
    char *names[] = {"1", "2", "B", "3"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        group_start(&callers, take_turn, names[i]);
    group_wait(&callers, NO_DEADLINE);
    assert_string_equal(turns, "B123");
}

static void make_two_calls(void *finished)
{
    scope_current()->deadline = deadline_in(500);
    for (int call = 0; call < 2; call++)
        if (rate_limit_take(&limit, URGENCY_BACKGROUND))
            return;
    ++*(int *)finished;
}

static void jobs_in_a_line_longer_than_their_deadline_all_finish(void **)
{
    limit = (RateLimit){.per_second = 100, .refilled_at = stopwatch()};
    TaskGroup jobs = {0};
    int finished = 0;
    for (int i = 0; i < 50; i++)
        group_start(&jobs, make_two_calls, &finished);
    group_wait(&jobs, NO_DEADLINE);
    assert_int_equal(finished, 50);
}

static void a_turn_that_would_come_after_the_deadline_is_refused_at_once(void **)
{
    RateLimit spent = {.per_second = 1, .tokens = -1000, .refilled_at = stopwatch()};
    scope_current()->deadline = deadline_in(MINUTES);
    assert_int_equal(rate_limit_take(&spent, URGENCY_BUYER)->status, 429);
    assert_int_equal(rate_limit_take(&spent, URGENCY_BACKGROUND)->status, 429);
    assert_null(rate_limit_take(&(RateLimit){0}, URGENCY_BACKGROUND));
}

static int run(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_public_only_call_refuses_loopback_even_with_a_connection_kept),
        cmocka_unit_test(bad_calls_and_large_replies_are_problems),
        cmocka_unit_test(a_lost_answer_is_transient_and_shows_no_secret),
        cmocka_unit_test(a_call_outlasts_any_number_of_dead_kept_connections),
        cmocka_unit_test(a_peer_gets_the_ids_and_the_time_left),
        cmocka_unit_test(a_peers_refusals_come_back_and_leave_the_breaker_closed),
        cmocka_unit_test(a_call_ends_at_its_deadline_and_the_handler_may_finish_later),
        cmocka_unit_test(a_breaker_opens_after_five_failures_in_a_row_and_closes_on_a_good_probe),
        cmocka_unit_test(a_buyer_passes_background_work_which_keeps_its_order),
        cmocka_unit_test(jobs_in_a_line_longer_than_their_deadline_all_finish),
        cmocka_unit_test(a_turn_that_would_come_after_the_deadline_is_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

int main(void)
{
    return run_with_server(run);
}
