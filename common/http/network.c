/* Where a request comes from. */
#include "common/http/address.h"
#include "common/http/exchange.h"
#include "common/observe/log.h"

static const struct sockaddr *peer_of(const Request *request)
{
    return MHD_get_connection_info(exchange_of(request)->connection,
                                   MHD_CONNECTION_INFO_CLIENT_ADDRESS)
        ->client_addr;
}

static void warn_of_untrusted_proxy(const Request *request)
{
    static bool has_warned;
    if (has_warned || !request_header(request, "X-Forwarded-For"))
        return;
    has_warned = true;
    log_warning("A request came by a proxy, but its client's address is unknown, so the limits by "
                "address did not apply. Name the proxy in the gateway's trusted-proxies.");
}

const char *request_network(const Request *request)
{
    const char *network = address_network(peer_of(request));
    /* Only the shop's own gateway, which always sets the header, calls from a local address. */
    if (text_is_empty(network))
        network = host_network(text_or(request_header(request, "X-Real-IP"), ""));
    if (text_is_empty(network))
        warn_of_untrusted_proxy(request);
    return network;
}
