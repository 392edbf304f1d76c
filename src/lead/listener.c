#include "lead/listener.h"

#include "base/error.h"

static bool is_all_loopback(const roundel_peers *peers)
{
    for (size_t i = 0; i < peers->count; i++)
        if (!roundel_address_is_loopback(&peers->endpoints[i].address))
            return false;
    return true;
}

static int bind_everywhere(roundel_network *network, in_port_t port)
{
    const roundel_address v4 = {.v4 = {.sin_family = AF_INET, .sin_port = port}};
    const roundel_address v6 = {.v6 = {.sin6_family = AF_INET6, .sin6_port = port}};
    int failure = roundel_network_bind(network, &v4.any);
    if (!failure)
        failure = roundel_network_bind(network, &v6.any);
    return failure == UV_EAFNOSUPPORT ? 0 : failure;
}

roundel_status roundel_listen(roundel_network *network, const roundel_peers *peers, uint16_t self,
                              const char *listen, roundel_error *error)
{
    roundel_endpoint own = peers->endpoints[self];
    if (listen) {
        ROUNDEL_TRY(roundel_endpoint_parse(listen, NULL, &own, error));
        roundel_endpoint_resolve(&own);
    }
    if (!roundel_address_is_local(&own.address))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s is not an address of this host%s",
                            own.name, listen ? "" : "; behind NAT, see --listen");

    /* Others may resolve our name to another of our addresses than we do: Debian gives a host's
     * own name the address 127.0.1.1. */
    const bool exact = listen || own.is_literal || is_all_loopback(peers);
    const int failure = exact ? roundel_network_bind(network, &own.address.any)
                              : bind_everywhere(network, own.address.v4.sin_port);
    if (failure)
        return roundel_fail(error, ROUNDEL_FAILED, "cannot listen on %s: %s", own.name,
                            uv_strerror(failure));
    return ROUNDEL_OK;
}
