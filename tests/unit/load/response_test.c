#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "tools/engine/response.h"
#include "tools/engine/tally.h"

static Progress parse_start(const char *text, size_t length, bool ended, Response *response)
{
    return response_parse(text_from((Bytes){text, length}), length, ended, response);
}

static void expect_whole_only_at_its_end(const char *text, int status, const char *body)
{
    Response response;
    for (size_t length = 0; length < strlen(text); length++) {
        assert_int_equal(parse_start(text, length, false, &response), PROGRESS_WAITING);
        assert_int_equal(parse_start(text, length, true, &response), PROGRESS_FAILED);
    }
    assert_int_equal(parse_start(text, strlen(text), false, &response), PROGRESS_DONE);
    assert_int_equal(response.status, status);
    assert_string_equal(text_from(response.body), body);
    assert_false(response.closes);
}

static void an_answer_ends_where_its_framing_says(void **state)
{
    (void)state;
    expect_whole_only_at_its_end("HTTP/1.1 201 Created\r\ncontent-LENGTH: 2\r\n\r\n{}", 201, "{}");
    expect_whole_only_at_its_end("HTTP/1.1 304 Same\r\nContent-Length: 9\r\n\r\n", 304, "");
    expect_whole_only_at_its_end("HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n"
                                 "3\r\n0\r\n\r\na;x=y\r\n0123456789\r\n0\r\n\r\n",
                                 200, "0\r\n0123456789");
}

static void an_unframed_answer_ends_with_the_connection(void **state)
{
    (void)state;
    const char *text = "HTTP/1.0 200 OK\r\n\r\nall of it";
    Response response;
    assert_int_equal(parse_start(text, strlen(text), false, &response), PROGRESS_WAITING);
    assert_int_equal(parse_start(text, strlen(text), true, &response), PROGRESS_DONE);
    assert_string_equal(text_from(response.body), "all of it");
    assert_true(response.closes);
}

static void what_is_not_http_fails(void **state)
{
    (void)state;
    const char *texts[] = {"220 mail\r\n\r\n", "HTTP/1.1 999 No\r\n\r\n", "\r\n\r\n",
                           "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\nzz\r\n"};
    Response response;
    for (size_t i = 0; i < sizeof texts / sizeof *texts; i++)
        assert_int_equal(parse_start(texts[i], strlen(texts[i]), false, &response),
                         PROGRESS_FAILED);
}

static void percentiles_are_within_one_percent(void **state)
{
    (void)state;
    static Tally tally;
    for (int milliseconds = 1; milliseconds <= 10000; milliseconds++)
        tally_latency(&tally, milliseconds / 1000.0);
    for (int percent = 1; percent <= 100; percent++)
        assert_float_equal(tally_percentile(&tally, percent / 100.0), percent / 10.0,
                           percent / 1000.0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_answer_ends_where_its_framing_says),
        cmocka_unit_test(an_unframed_answer_ends_with_the_connection),
        cmocka_unit_test(what_is_not_http_fails),
        cmocka_unit_test(percentiles_are_within_one_percent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
