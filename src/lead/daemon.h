/* `roundel lead`: a member of the lease protocol on real sockets, clock, disk and processes. */
#ifndef ROUNDEL_LEAD_DAEMON_H
#define ROUNDEL_LEAD_DAEMON_H

#include "lead/peers.h"

typedef struct {
    roundel_peers *peers;
    roundel_group group;
    const char *self, *listen, *state_folder; /* each may be NULL */
    uint16_t priority;
    char *const *command; /* NULL for a witness */
    unsigned containments;
    roundel_time grace;
    int log; /* a descriptor */
} roundel_daemon_options;

/* Runs until SIGTERM, SIGINT or SIGHUP, and then until the job is dead. It takes over the signals
 * and the children of the process. */
roundel_status roundel_daemon_run(const roundel_daemon_options *options, roundel_error *error);

#endif
