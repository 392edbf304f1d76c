/* A message as a datagram. docs/lead.md has the layout. */
#ifndef ROUNDEL_LEASE_WIRE_H
#define ROUNDEL_LEASE_WIRE_H

#include "lease/message.h"

#include <stddef.h>

enum {
    ROUNDEL_KEY_SIZE = 32,
    ROUNDEL_TAG_SIZE = 32,
    ROUNDEL_BODY_SIZE = 96,
    ROUNDEL_DATAGRAM_SIZE = ROUNDEL_BODY_SIZE + ROUNDEL_TAG_SIZE
};

/* What all members must agree on. Each datagram states it, under the tag. */
typedef struct {
    uint64_t digest; /* of the list of peers */
    uint16_t members;
    roundel_time lease; /* 0 for `roundel status`, which takes any */
} roundel_settings;

typedef struct {
    uint8_t key[ROUNDEL_KEY_SIZE];
    roundel_settings settings;
} roundel_group;

typedef enum {
    ROUNDEL_WIRE_OK,
    ROUNDEL_WIRE_NOISE, /* not of this protocol, cut off, or with a field out of range */
    ROUNDEL_WIRE_OTHER_VERSION,
    ROUNDEL_WIRE_OTHER_KEY, /* or changed on the way */
    ROUNDEL_WIRE_OTHER_PEERS,
    ROUNDEL_WIRE_OTHER_LEASE
} roundel_wire_result;

void roundel_wire_encode(const roundel_group *group, const roundel_message *message,
                         uint8_t datagram[ROUNDEL_DATAGRAM_SIZE]);

/* Takes any bytes. Fills `message` and the sender's `settings` if they are authentic and well
 * formed, that is for OK, OTHER_PEERS and OTHER_LEASE. Only with OK do its indices name members. */
roundel_wire_result roundel_wire_decode(const roundel_group *group, const uint8_t *datagram,
                                        size_t size, roundel_message *message,
                                        roundel_settings *settings);

#endif
