/* These only classify: nothing is resolved or connected to. */
#include <glib.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include <arpa/inet.h>

#include "common/base/text.h"
#include "common/http/address.h"

static bool is_public(const char *text)
{
    struct sockaddr_in ipv4 = {.sin_family = AF_INET};
    struct sockaddr_in6 ipv6 = {.sin6_family = AF_INET6};
    if (inet_pton(AF_INET, text, &ipv4.sin_addr) == 1)
        return address_is_public((struct sockaddr *)&ipv4);
    assert_int_equal(inet_pton(AF_INET6, text, &ipv6.sin6_addr), 1);
    return address_is_public((struct sockaddr *)&ipv6);
}

static void assert_all(bool (*holds)(const char *), bool expected, const char *list)
{
    g_auto(GStrv) items = g_strsplit(list, " ", 0);
    for (char **item = items; *item; item++) {
        if (holds(*item) != expected)
            fail_msg("%s should give %d", *item, expected);
    }
}

static void special_networks_are_not_public_up_to_their_edges(void **)
{
    assert_all(is_public, false,
               "0.0.0.0 10.255.255.255 100.64.0.0 100.127.255.255 127.0.0.1 169.254.0.1 "
               "172.16.0.0 172.31.255.255 192.168.1.1 198.19.255.255 224.0.0.1 255.255.255.255 "
               ":: ::1 fc00::1 fd12::1 fe80::1 ff02::1 2001::1 2001:db8::1");
    assert_all(is_public, true,
               "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 "
               "198.20.0.0 223.255.255.255 2001:200::1 2a00::1");
}

static void ipv4_inside_ipv6_is_judged_as_ipv4(void **)
{
    assert_all(is_public, false, "::ffff:10.0.0.1 64:ff9b::127.0.0.1 ::10.0.0.1 2002:a00:1::");
    assert_all(is_public, true, "::ffff:11.0.0.1 64:ff9b::11.0.0.1");
}

static bool url_is_private(const char *url)
{
    return host_is_private(url_host(url));
}

static void a_urls_host_is_read_as_a_call_would_read_it(void **)
{
    assert_all(url_is_private, true,
               "http://0x7f.1/ http://2130706433 http://shop.example@10.0.0.1 http://[::1]:80 "
               "http://LOCALHOST http://a.localhost");
    assert_all(url_is_private, false, "https://shop.example http://localhost.example");
    assert_all(host_is_loopback, true, "127.9.9.9 [::1] localhost");
    assert_all(host_is_loopback, false, "10.0.0.1 127.0.0.1.example");
    assert_null(url_host("no url"));
}

static bool is_counted(const char *host)
{
    return !text_is_empty(host_network(host));
}

static void an_address_that_may_be_a_proxys_is_not_counted(void **)
{
    assert_all(is_counted, false, "10.0.0.1 100.64.0.1 127.0.0.1 ::1 fd12::1 ::ffff:172.16.0.1");
    assert_all(is_counted, true, "100.128.0.0 192.0.2.1 2001:db8::1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(special_networks_are_not_public_up_to_their_edges),
        cmocka_unit_test(ipv4_inside_ipv6_is_judged_as_ipv4),
        cmocka_unit_test(a_urls_host_is_read_as_a_call_would_read_it),
        cmocka_unit_test(an_address_that_may_be_a_proxys_is_not_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
