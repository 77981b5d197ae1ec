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
    /* A replica's port is private, and the gateway always sets this. Its own address may be any. */
    const char *client = request_header(request, "X-Real-IP");
    const char *network = client ? host_network(client) : address_network(peer_of(request));
    if (text_is_empty(network))
        warn_of_untrusted_proxy(request);
    return network;
}
