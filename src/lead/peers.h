/* The members of a group, in the order of their names, however they were listed. */
#ifndef ROUNDEL_LEAD_PEERS_H
#define ROUNDEL_LEAD_PEERS_H

#include "lead/address.h"
#include "lease/wire.h"

/* All zeros is empty. Free it whether or not reading succeeds. */
typedef struct {
    roundel_endpoint *endpoints;
    size_t count, capacity;
} roundel_peers;

/* Reads HOST:PORT,HOST:PORT,... */
roundel_status roundel_peers_parse(roundel_peers *peers, const char *list, roundel_error *error);

/* Reads a table with the column `host`, and `port` unless each host comes with its own. */
roundel_status roundel_peers_read(roundel_peers *peers, const char *path, roundel_error *error);

void roundel_peers_free(roundel_peers *peers);

roundel_settings roundel_peers_settings(const roundel_peers *peers, roundel_time lease);

/* Finds the peer `name`; or for NULL, the only one whose address is of this host. */
roundel_status roundel_peers_find_self(const roundel_peers *peers, const char *name, uint16_t *self,
                                       roundel_error *error);

#endif
