/* The small parsers of common/. */
#include <string.h>

#include "common/base/settings.h"
#include "common/base/slug.h"
#include "common/codec/decimal.h"
#include "common/codec/format.h"
#include "common/csv/csv.h"
#include "common/http/address.h"
#include "common/http/router.h"
#include "common/mail/headers.h"
#include "common/redis/address.h"
#include "common/takeover/schedule.h"
#include "tests/fuzz/rig/target.h"

FUZZ(decimal, "412.5", "0-9223372036854775808", "21.25e+1")
{
    int decimals = take_byte(&input) % 8;
    int64_t scaled = 0;
    int64_t again = 0;
    REQUIRE(decimal_length(input) <= input.length);
    if (decimal_parse(input, decimals, &scaled) != DECIMAL_EXACT)
        return;
    Bytes written = bytes_of(decimal_format(scaled, decimals));
    REQUIRE(decimal_parse(written, decimals, &again) == DECIMAL_EXACT && again == scaled);
}

FUZZ(time, "2027-01-31T20:59:59.123Z", "9999-12-31t20:59:59-03:00", "0001-01-01T03:00:00+03:00",
     "0001-01-01T03:00:00+07:00")
{
    Time time = 0;
    Time again = 0;
    if (time_parse(text_from(input), &time))
        REQUIRE(time_parse(time_format(time), &again) && again == time);
}

FUZZ(settings, "--wait=300ms --count 12 --on --name=a", "--wait 106751991167d --on=no")
{
    int64_t wait = 0;
    int64_t count = 0;
    const Setting table[] = {
        {"wait", "", "1s", .duration = &wait},
        {"count", "", "1", .number = &count, .min = 1, .max = 99},
        {"on", "", "false", .flag = &(bool){false}},
        {"name", "", "a", .text = &(const char *){NULL}, .choices = "a|b"},
        {0},
    };
    g_auto(GStrv) words = g_strsplit(text_format("program %s", text_from(input)), " ", -1);
    if (!settings_load((const Setting *[]){table, NULL}, (int)g_strv_length(words), words))
        REQUIRE(wait >= 0 && count >= 1 && count <= 99);
}

static bool is_one_word(const char *text)
{
    while (g_ascii_isgraph(*text))
        text++;
    return !*text;
}

FUZZ(traceparent, "00-0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331-01", "order:1.a_b")
{
    const char *text = text_from(input);
    Trace trace = trace_from(text, text, text, text);
    REQUIRE(trace_id_is_valid(trace.correlation_id) && is_one_word(trace.correlation_id));
    REQUIRE(strlen(trace.traceparent) == TRACEPARENT_SIZE - 1 && is_one_word(trace.traceparent));
    Trace again = trace_from(NULL, NULL, NULL, trace.traceparent);
    REQUIRE_SAME(again.traceparent, trace.traceparent);
}

FUZZ(text, "Işıklı Tabela (Büyük)", " İ\"\\\t\xff ")
{
    Buffer quoted = {0};
    buffer_add_json_string(&quoted, text_from(input));
    REQUIRE(is_json(buffer_bytes(&quoted)));

    const char *text = as_utf8(input);
    g_autofree char *unescaped = g_uri_unescape_string(text_for_url(text), NULL);
    REQUIRE_SAME(unescaped, text);
    REQUIRE(g_utf8_validate(text_fold(text), -1, NULL));
    REQUIRE_SAME(slug_of(slug_of(text)), slug_of(text));
    REQUIRE(g_utf8_strlen(slug_with_digest(text), -1) <= 128);
}

FUZZ(formats, " ada@example.com", "tr", "https://shop.example/a?b", "2027-01-31")
{
    static const char *const formats[] = {"email", "country", "url", "uuid", "date"};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        format_complaint(formats[i], format_tidy(formats[i], as_utf8(input)));
}

FUZZ(url_host, "http://user@0x7f.1:80/a", "https://[::ffff:10.0.0.1]/", "http://a.localhost.")
{
    const char *host = url_host(text_from(input));
    if (host && host_is_loopback(host))
        REQUIRE(host_is_private(host));
}

FUZZ(client_network, "8.8.8.8", "::ffff:8.8.8.8", "2a00:1450:4001::1", "10.0.0.1")
{
    const char *network = host_network(text_from(input));
    REQUIRE(strlen(network) <= 16 && is_one_word(network));
}

/* Not rediss://, for which it would open the files that the input names. */
FUZZ(redis_url, "ada:p%40ss@[::1]:6380/2", "a,b:26380?sentinel=main&sentinel-password=c")
{
    RedisUrl url;
    Redis redis = {.name = "redis-url", .url = text_format("redis://%s", text_from(input))};
    if (redis_parse_url(&redis, &url))
        return;
    REQUIRE(url.primary_name ? url.n_sentinels > 0 : !text_is_empty(url.server.host));
}

FUZZ(router, "/v1/carts/a/lines/b", "/v1/carts/mine", "/v1/carts/%2F")
{
    static const Route routes[] = {
        {.method = "GET", .path = "/v1/carts/{id}"},
        {.method = "GET", .path = "/v1/carts/mine"},
        {.method = "GET", .path = "/v1/carts/{id}/lines/{line}"},
        {0},
    };
    router_load((const Route *[]){routes, NULL});

    const char *path = text_from(input);
    const Route *found = router_find("GET", path);
    REQUIRE((found == &routes[1]) == text_equal(path, routes[1].path));
    REQUIRE(!found == !router_methods(path));
}

FUZZ(takeover_schedule, "5, 25 from 2027-03-01T09:00:00Z, 100 from 2027-03-08T09:00:00+03:00")
{
    TakeoverSchedule *schedule = NULL;
    TakeoverSchedule *again = NULL;
    if (schedule_parse(text_from(input), &schedule))
        return;
    REQUIRE(!schedule_parse(schedule_format(schedule), &again));
    REQUIRE(schedules_part_at(schedule, again) == NEVER);
}

FUZZ(csv, "a,\"b,\"\"c\"\"\r\nd\", e \r\n'=1,,\n")
{
    CsvReader reader = {.rest = text_from(input), .separator = ','};
    for (CsvRow row; *reader.rest && !csv_read(&reader, &row);) {
        CsvWriter writer = {0};
        for (size_t i = 0; i < row.count; i++)
            csv_add_text(&writer, row.cells[i]);
        csv_end_row(&writer);

        CsvReader written = {.rest = buffer_text(&writer.output), .separator = ','};
        CsvRow again;
        REQUIRE(!csv_read(&written, &again) && again.count == row.count && !*written.rest);
        for (size_t i = 0; i < row.count; i++)
            REQUIRE_SAME(again.cells[i], row.cells[i]);
    }
}

/* A line break may only fold the header, or users' text could add one. */
static bool is_one_header(const char *line)
{
    for (const char *at = line; (at = strpbrk(at, "\r\n")); at += 2) {
        if (!g_str_has_prefix(at, "\r\n "))
            return false;
    }
    return true;
}

FUZZ(mail_headers, "Dükkân <shop@example.com>|ada@example.com|Siparişiniz\r\nBcc: x|o1")
{
    Mailbox sender;
    bool has_sender = mailbox_parse(as_utf8(take_until(&input, "|")), &sender);
    Mail mail = {.to = as_utf8(take_until(&input, "|")), .text = ""};
    mail.subject = as_utf8(take_until(&input, "|"));
    mail.id = mail.order_id = as_utf8(input);
    if (!has_sender || !mail_address_is_plain(mail.to))
        return;
    for (const char **line = mail_headers(&mail, &sender, 0); *line; line++)
        REQUIRE(is_one_header(*line));
}
