#include "lead/address.h"

#include "base/error.h"
#include "base/number.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const struct addrinfo roundel_endpoint_hints = {.ai_socktype = SOCK_DGRAM,
                                                .ai_flags = AI_NUMERICSERV};

static socklen_t size_of(const struct sockaddr *address)
{
    return address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);
}

const char *roundel_address_format(const struct sockaddr *address, char text[ROUNDEL_ENDPOINT_SIZE])
{
    char host[ROUNDEL_HOST_SIZE] = "?", port[sizeof "65535"] = "?";
    getnameinfo(address, size_of(address), host, sizeof host, port, sizeof port,
                NI_NUMERICHOST | NI_NUMERICSERV);
    snprintf(text, ROUNDEL_ENDPOINT_SIZE, address->sa_family == AF_INET6 ? "[%s]:%s" : "%s:%s",
             host, port);
    return text;
}

bool roundel_endpoint_update(roundel_endpoint *endpoint, const struct addrinfo *found)
{
    for (const struct addrinfo *each = found; each; each = each->ai_next)
        if (memcmp(&endpoint->address, each->ai_addr, size_of(each->ai_addr)) == 0)
            return false;
    if (found)
        memcpy(&endpoint->address, found->ai_addr, size_of(found->ai_addr));
    return found != NULL;
}

static int look_up(roundel_endpoint *endpoint, int flags)
{
    struct addrinfo hints = roundel_endpoint_hints, *found;
    hints.ai_flags |= flags;
    const int failure = getaddrinfo(endpoint->host, endpoint->port, &hints, &found);
    if (!failure) {
        roundel_endpoint_update(endpoint, found);
        freeaddrinfo(found);
    }
    return failure;
}

int roundel_endpoint_resolve(roundel_endpoint *endpoint)
{
    return endpoint->is_literal ? 0 : look_up(endpoint, 0);
}

/* Lowers the case of a host name, and returns whether it is one. */
static bool normalize_name(char *host)
{
    for (char *letter = host; *letter; letter++)
        *letter = (char)tolower((unsigned char)*letter);
    return host[strspn(host, "abcdefghijklmnopqrstuvwxyz0123456789-_.")] == '\0' &&
           host[strspn(host, "0123456789.")] != '\0';
}

static roundel_status name_it(roundel_endpoint *endpoint, roundel_error *error)
{
    endpoint->is_literal = look_up(endpoint, AI_NUMERICHOST) == 0;
    if (endpoint->is_literal)
        roundel_address_format(&endpoint->address.any, endpoint->name);
    else if (normalize_name(endpoint->host))
        snprintf(endpoint->name, sizeof endpoint->name, "%s:%s", endpoint->host, endpoint->port);
    else
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "'%s' is neither a host name nor an IP address", endpoint->host);
    return ROUNDEL_OK;
}

roundel_status roundel_endpoint_parse(const char *text, const char *port,
                                      roundel_endpoint *endpoint, roundel_error *error)
{
    const char *end = port ? strchr(text, '\0') : strrchr(text, ':');
    const bool bracketed = text[0] == '[' && end && end > text && end[-1] == ']';
    if (!end || (!port && !bracketed && end != strchr(text, ':')))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "'%.80s' is not HOST:PORT or [IPV6]:PORT",
                            text);
    const size_t length = (size_t)(end - text) - (bracketed ? 2 : 0);
    if (length >= ROUNDEL_HOST_SIZE)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the host name '%.40s...' is too long", text);

    uint32_t number;
    if (roundel_number_parse32(port ? port : end + 1, "the port", 1, UINT16_MAX, &number, error)) {
        roundel_error_locate(error, "'%.80s'", text);
        return ROUNDEL_BAD_INPUT;
    }
    *endpoint = (roundel_endpoint){0};
    memcpy(endpoint->host, text + bracketed, length);
    snprintf(endpoint->port, sizeof endpoint->port, "%u", (uint16_t)number);
    return name_it(endpoint, error);
}

bool roundel_address_is_loopback(const roundel_address *address)
{
    if (address->any.sa_family == AF_INET)
        return ntohl(address->v4.sin_addr.s_addr) >> IN_CLASSA_NSHIFT == IN_LOOPBACKNET;
    return address->any.sa_family == AF_INET6 && IN6_IS_ADDR_LOOPBACK(&address->v6.sin6_addr);
}

bool roundel_address_is_wildcard(const roundel_address *address)
{
    if (address->any.sa_family == AF_INET)
        return address->v4.sin_addr.s_addr == INADDR_ANY;
    return address->any.sa_family == AF_INET6 && IN6_IS_ADDR_UNSPECIFIED(&address->v6.sin6_addr);
}

/* An address is ours if the kernel lets us bind to it. */
bool roundel_address_is_local(const roundel_address *address)
{
    roundel_address any_port = *address;
    any_port.v4.sin_port = 0; /* the same bytes in both families */
    const int trial = socket(address->any.sa_family, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    if (trial < 0)
        return false;
    const bool bound = bind(trial, &any_port.any, size_of(&any_port.any)) == 0;
    close(trial);
    return bound;
}
