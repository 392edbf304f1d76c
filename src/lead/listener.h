/* Which peer this member is, and where it listens. */
#ifndef ROUNDEL_LEAD_LISTENER_H
#define ROUNDEL_LEAD_LISTENER_H

#include "lead/network.h"
#include "lead/peers.h"

/* Binds to `listen`, or for NULL to the address of the peer `self`. That must be one of this
 * host's, so that a --self copied to a second host stops there. */
roundel_status roundel_listen(roundel_network *network, const roundel_peers *peers, uint16_t self,
                              const char *listen, roundel_error *error);

#endif
