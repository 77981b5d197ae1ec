#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "common/base/buffer.h"
#include "common/mail/headers.h"

static const char *header(const char *name, const char *subject, const char *from)
{
    Mailbox sender;
    assert_true(mailbox_parse(from, &sender));
    Mail mail = {.to = "ayse@example.com", .subject = subject, .id = "order-1.placed"};
    for (const char **line = mail_headers(&mail, &sender, 1800000000000); *line; line++) {
        if (g_str_has_prefix(*line, name))
            return *line + strlen(name) + strlen(": ");
    }
    return "";
}

static void the_usual_headers_are_there(void **)
{
    const char *from = "\"Baskı, Ltd\" <shop@example.com>";
    assert_string_equal(header("Message-ID", "", from), "<order-1.placed@example.com>");
    assert_string_equal(header("Date", "", from), "Fri, 15 Jan 2027 08:00:00 +0000");
    assert_string_equal(header("From", "", from),
                        "=?UTF-8?B?QmFza8SxLCBMdGQ=?= <shop@example.com>");
    assert_string_equal(header("From", "", "A, B <a@b.example>"), "\"A, B\" <a@b.example>");
    assert_string_equal(header("From", "", "a@b.example"), "a@b.example");
}

static void a_subject_stays_one_header_and_is_not_read_as_an_encoding(void **)
{
    assert_string_equal(header("Subject", "Hi\r\nBcc: x", "a@b.example"), "Hi  Bcc: x");
    assert_string_equal(header("Subject", "=?a?=", "a@b.example"), "=?UTF-8?B?PT9hPz0=?=");
}

static void a_long_subject_is_folded_between_characters(void **)
{
    Buffer subject = {0};
    for (int i = 0; i < 40; i++)
        buffer_add_text(&subject, "ş€a🙂");

    g_auto(GStrv) words = g_strsplit(header("Subject", subject.data, "a@b.example"), "\r\n ", 0);
    Buffer decoded = {0};
    for (char **word = words; *word; word++) {
        assert_true(strlen("Subject: ") + strlen(*word) <= 76);
        size_t size = 0;
        *strrchr(*word, '?') = '\0';
        guchar *text = g_base64_decode_inplace(*word + strlen("=?UTF-8?B?"), &size);
        assert_true(g_utf8_validate_len((char *)text, size, NULL));
        buffer_add(&decoded, text, size);
    }
    assert_string_equal(decoded.data, subject.data);
}

static void an_address_cannot_bring_another(void **)
{
    const char *bad[] = {"", "a", "@b", "a@", "a@b,c@d", "a@b c", "a@b\r\nRCPT", "<a@b>"};
    for (size_t i = 0; i < G_N_ELEMENTS(bad); i++)
        assert_false(mail_address_is_plain(bad[i]));
    assert_true(mail_address_is_plain("o'neil+shop@örnek.example"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_usual_headers_are_there),
        cmocka_unit_test(a_subject_stays_one_header_and_is_not_read_as_an_encoding),
        cmocka_unit_test(a_long_subject_is_folded_between_characters),
        cmocka_unit_test(an_address_cannot_bring_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
