/* Authenticated messages over UDP, with one socket for each IP version. */
#ifndef ROUNDEL_LEAD_NETWORK_H
#define ROUNDEL_LEAD_NETWORK_H

#include "lead/address.h"
#include "lease/wire.h"

#include <uv.h>

/* What came in. roundel_wire_decode says for which results the message and settings are valid. */
typedef struct {
    roundel_wire_result result;
    roundel_message message;
    roundel_settings settings;
    const struct sockaddr *source;
} roundel_arrival;

typedef struct {
    const roundel_group *group;
    void (*receive)(void *context, const roundel_arrival *arrival);
    void *context;
    uv_udp_t v4, v6;
    uint8_t buffer[ROUNDEL_DATAGRAM_SIZE + 1]; /* so that a longer datagram shows as such */
} roundel_network;

/* Set the first three members first. The sockets close with the loop. */
void roundel_network_open(roundel_network *network, uv_loop_t *loop);

/* Returns libuv's code. A socket that is never bound takes any free port when it first sends. */
int roundel_network_bind(roundel_network *network, const struct sockaddr *address);

/* Never waits or queues. Returns libuv's code. */
int roundel_network_send(roundel_network *network, const struct sockaddr *address,
                         const roundel_message *message);

/* Closes every handle of a loop, waits for its requests, and closes it. */
void roundel_network_close_loop(uv_loop_t *loop);

#endif
