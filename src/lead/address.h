/* HOST:PORT, as typed and as resolved. */
#ifndef ROUNDEL_LEAD_ADDRESS_H
#define ROUNDEL_LEAD_ADDRESS_H

#include <netdb.h>
#include <netinet/in.h>
#include <roundel/base.h>

enum {
    ROUNDEL_HOST_SIZE = 254,
    ROUNDEL_ENDPOINT_SIZE = ROUNDEL_HOST_SIZE + sizeof "[]:65535"
};

/* The family is AF_UNSPEC while there is none. */
typedef union {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} roundel_address;

/* Two spellings of one endpoint, such as A:07 and a:7, or [0::1]:7 and [::1]:7, get one name. */
typedef struct {
    char name[ROUNDEL_ENDPOINT_SIZE];
    char host[ROUNDEL_HOST_SIZE], port[sizeof "65535"];
    bool is_literal;
    roundel_address address; /* of a host name, only once it is resolved */
} roundel_endpoint;

/* Reads HOST:PORT or [IPV6]:PORT; or the host alone, if `port` is not NULL. Asks no name server. */
roundel_status roundel_endpoint_parse(const char *text, const char *port,
                                      roundel_endpoint *endpoint, roundel_error *error);

extern const struct addrinfo roundel_endpoint_hints;

/* Takes the result of getaddrinfo. It keeps an address that is still listed, so that a name server
 * which rotates its answers moves nothing. Returns whether the address has changed. */
bool roundel_endpoint_update(roundel_endpoint *endpoint, const struct addrinfo *found);

/* Blocks. Returns getaddrinfo's code. */
int roundel_endpoint_resolve(roundel_endpoint *endpoint);

bool roundel_address_is_loopback(const roundel_address *address);
bool roundel_address_is_wildcard(const roundel_address *address);
bool roundel_address_is_local(const roundel_address *address);

/* Returns `text`. */
const char *roundel_address_format(const struct sockaddr *address,
                                   char text[ROUNDEL_ENDPOINT_SIZE]);

#endif
