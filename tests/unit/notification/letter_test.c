#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <glib/gstdio.h>

#include "common/codec/codec.h"
#include "common/service/order_token.h"
#include "common/service/shop.h"
#include "services/notification/letter.h"
#include "services/notification/stationery.h"

#define assert_holds(text, part) assert_non_null(strstr(text, part))

static Mail confirmation(const char *language, const char *name)
{
    char *arguments[] = {"test", "--order-token-secret", "secret-of-the-tests"};
    assert_null(settings_load((const Setting *[]){order_token_settings, NULL}, 3, arguments));
    shop.url = "https://shop.example";

    char *json = text_format(
        "{'kind':'placed','news':'placed','order':{'id':'o1','number':'1001','language':'%s',"
        "'total':123456789},'placed':{'order':{'id':'o1'},'quote':{'lines':[{'sku':'MUG',"
        "'quantity':1500,'title':'Kupa','subtotal':5,'options':{'size':'L'},"
        "'default_options':{'lid':'no'}}]},'shipping_address':"
        "{'name':'x','line1':'Cadde 1','city':'Van','postal_code':'65','country':'TR'}}}",
        language);
    Letter *letter = NULL;
    assert_null(
        codec_from_json(&letter__descriptor, bytes_of(g_strdelimit(json, "'", '"')), &letter));
    letter->placed->shipping_address->name = name;
    return letter_write(letter);
}

/* Loads a folder of one file, and gives the complaint or "". */
static const char *load_with(const char *name, const char *content)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    const char *path = text_format("%s/%s", folder, name);
    assert_true(g_file_set_contents(path, content, -1, NULL));
    const Problem *problem = stationery_load(folder);
    g_remove(path);
    g_remove(folder);
    return problem ? problem->detail : "";
}

static void a_confirmation_speaks_the_buyers_language_and_links_to_the_order(void **)
{
    assert_null(stationery_load(""));
    Mail english = confirmation("", "Ayşe");
    assert_string_equal(english.subject, "Your order 1001 is confirmed");
    assert_holds(english.text, "1,500 × Kupa (size: L, lid: no): 0.05 TRY\n");
    assert_holds(english.text, "Total: 1,234,567.89 TRY\n");
    assert_holds(english.text,
                 text_format("https://shop.example/#/orders/o1?token=%s\n", order_token("o1")));
    assert_null(strstr(english.text, "Discount"));

    Mail turkish = confirmation("tr", "Ayşe");
    assert_holds(turkish.html, "1.234.567,89 TRY");
    assert_string_equal(turkish.id, english.id);
    assert_string_equal(confirmation("de", "Ayşe").subject, english.subject);
}

static void a_name_stays_text(void **)
{
    assert_null(stationery_load(""));
    Mail mail = confirmation("en", "=<b>\"'&\n{{total}}");
    assert_holds(mail.text, "Hello =<b>\"'& {{total}},");
    assert_holds(mail.html, "Hello =&lt;b&gt;&quot;&#39;&amp; {{total}},");
}

static void a_shops_text_replaces_both_parts_of_that_mail_only(void **)
{
    assert_string_equal(
        load_with("placed.en.txt",
                  "\uFEFFSubject: {{ name }}!\r\n\r\n{{#lines}}\r\n{{sku}} in "
                  "{{order_number}}\r\n{{/lines}}\r\n{{^discount}}full{{/discount}}"),
        "");
    Mail mail = confirmation("en", "Can");
    assert_string_equal(mail.subject, "Can!");
    assert_string_equal(mail.text, "MUG in 1001\nfull");
    assert_null(mail.html);
    assert_non_null(confirmation("tr", "Can").html);
}

static void a_mistake_in_a_template_is_named_at_the_start(void **)
{
    const char *mistakes[][3] = {
        {"placed.en.html", "{{nmae}}", "placed.en.html: {{nmae}} is not a known field"},
        {"placed.en.html", "{{sku}}", "{{sku}} is not a known field"},
        {"placed.en.html", "{{{name}}}", "is not a known field"},
        {"placed.en.html", "{{}}", "is not a known field"},
        {"placed.en.html", "{{lines}}", "is not text"},
        {"placed.en.html", "{{#lines}}", "{{/lines}} is missing"},
        {"placed.en.html", "{{#name}}{{/lines}}", "{{/lines}} closes nothing"},
        {"placed.en.html", "{{name", "has no }}"},
        {"placed.en.html", "\xff", "not UTF-8"},
        {"placed.en.txt", "Hello", "Subject"},
        {"placed.de.html", "Hallo", "needs placed.de.txt"},
        {"plcaed.en.txt", "Subject: a", "plcaed.en.txt"},
        {"layout.html", "<p>", "{{>content}}"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++)
        assert_holds(load_with(mistakes[i][0], mistakes[i][1]), mistakes[i][2]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_confirmation_speaks_the_buyers_language_and_links_to_the_order),
        cmocka_unit_test(a_name_stays_text),
        cmocka_unit_test(a_shops_text_replaces_both_parts_of_that_mail_only),
        cmocka_unit_test(a_mistake_in_a_template_is_named_at_the_start),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
