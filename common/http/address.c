#include "common/http/address.h"

#include <arpa/inet.h>
#include <curl/curl.h>
#include <glib.h>
#include <string.h>

#include "common/base/scope.h"
#include "common/base/secret.h"

typedef struct Network {
    uint8_t prefix[16];
    int bits;
} Network;

static const Network special_ipv4[] = {
    {{0}, 8},                 /* this network */
    {{10}, 8},                /* private */
    {{100, 64}, 10},          /* carrier-grade NAT */
    {{127}, 8},               /* loopback */
    {{168, 63, 129, 16}, 32}, /* Azure's platform address */
    {{169, 254}, 16},         /* link-local */
    {{172, 16}, 12},          /* private */
    {{192, 0, 0}, 24},        /* protocol assignments */
    {{192, 0, 2}, 24},        /* documentation */
    {{192, 88, 99}, 24},      /* 6to4 relays */
    {{192, 168}, 16},         /* private */
    {{198, 18}, 15},          /* benchmarking */
    {{198, 51, 100}, 24},     /* documentation */
    {{203, 0, 113}, 24},      /* documentation */
    {{224}, 3},               /* multicast, reserved and broadcast */
};

static const Network ipv4_in_ipv6[] = {
    {{[10] = 0xff, 0xff}, 96},      /* mapped */
    {{0x00, 0x64, 0xff, 0x9b}, 96}, /* NAT64 */
};

/* Where a shop's own proxies are. Many clusters number their pods from 100.64.0.0/10. */
static const Network local_ipv4[] = {
    {{10}, 8}, {{100, 64}, 10}, {{127}, 8}, {{172, 16}, 12}, {{192, 168}, 16},
};
static const Network local_ipv6[] = {{{[15] = 1}, 128}, {{0xfc}, 7}};

static const Network global_ipv6 = {{0x20}, 3};

static const Network special_ipv6[] = {
    {{0x20, 0x01}, 23},             /* protocol assignments, such as Teredo */
    {{0x20, 0x01, 0x0d, 0xb8}, 32}, /* documentation */
    {{0x20, 0x02}, 16},             /* 6to4 */
    {{0x3f, 0xff}, 20},             /* documentation */
};

static bool is_within(const uint8_t *address, const Network *networks, size_t count)
{
    for (const Network *network = networks; network < networks + count; network++) {
        int whole = network->bits / 8;
        int rest = network->bits % 8;
        if (memcmp(address, network->prefix, whole) == 0 &&
            (rest == 0 || (address[whole] ^ network->prefix[whole]) >> (8 - rest) == 0))
            return true;
    }
    return false;
}

static bool ipv4_is_public(const uint8_t *address)
{
    return !is_within(address, special_ipv4, COUNT_OF(special_ipv4));
}

static bool ipv6_is_public(const uint8_t *address)
{
    if (is_within(address, ipv4_in_ipv6, COUNT_OF(ipv4_in_ipv6)))
        return ipv4_is_public(address + 12);
    return is_within(address, &global_ipv6, 1) &&
           !is_within(address, special_ipv6, COUNT_OF(special_ipv6));
}

bool address_is_public(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ipv4_is_public((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr);
    if (address->sa_family == AF_INET6)
        return ipv6_is_public(((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr);
    return false;
}

static const char *ipv4_network(const uint8_t *address)
{
    return is_within(address, local_ipv4, COUNT_OF(local_ipv4)) ? "" : hex_of((Bytes){address, 4});
}

static const char *ipv6_network(const uint8_t *address)
{
    if (is_within(address, ipv4_in_ipv6, COUNT_OF(ipv4_in_ipv6)))
        return ipv4_network(address + 12);
    return is_within(address, local_ipv6, COUNT_OF(local_ipv6)) ? "" : hex_of((Bytes){address, 8});
}

const char *address_network(const struct sockaddr *address)
{
    if (address->sa_family == AF_INET)
        return ipv4_network((const uint8_t *)&((const struct sockaddr_in *)address)->sin_addr);
    if (address->sa_family == AF_INET6)
        return ipv6_network(((const struct sockaddr_in6 *)address)->sin6_addr.s6_addr);
    return "";
}

const char *host_network(const char *host)
{
    uint8_t address[16];
    if (inet_pton(AF_INET, host, address) == 1)
        return ipv4_network(address);
    return inet_pton(AF_INET6, host, address) == 1 ? ipv6_network(address) : "";
}

const char *url_host(const char *url)
{
    CURLU *parsed = curl_url();
    char *host = NULL;
    if (curl_url_set(parsed, CURLUPART_URL, url, 0) == CURLUE_OK)
        curl_url_get(parsed, CURLUPART_HOST, &host, 0);
    curl_url_cleanup(parsed);
    return host ? scope_own(host, curl_free) : NULL;
}

static bool parse_ipv6(const char *host, struct in6_addr *address)
{
    return host[0] == '[' &&
           inet_pton(AF_INET6, text_from((Bytes){host + 1, strcspn(host + 1, "]")}), address) == 1;
}

/* libcurl resolves these names to loopback by itself. */
static bool is_localhost(const char *host)
{
    const char *last_dot = strrchr(host, '.');
    return g_ascii_strcasecmp(last_dot ? last_dot + 1 : host, "localhost") == 0;
}

bool host_is_loopback(const char *host)
{
    uint8_t ipv4[4];
    struct in6_addr ipv6;
    if (inet_pton(AF_INET, host, ipv4) == 1)
        return ipv4[0] == IN_LOOPBACKNET;
    if (parse_ipv6(host, &ipv6))
        return IN6_IS_ADDR_LOOPBACK(&ipv6);
    return is_localhost(host);
}

bool host_is_private(const char *host)
{
    uint8_t ipv4[4];
    struct in6_addr ipv6;
    if (inet_pton(AF_INET, host, ipv4) == 1)
        return !ipv4_is_public(ipv4);
    if (parse_ipv6(host, &ipv6))
        return !ipv6_is_public(ipv6.s6_addr);
    return is_localhost(host);
}
