/* Looks up the peers' names again and again, on another thread, while the old addresses serve. */
#ifndef ROUNDEL_LEAD_RESOLVER_H
#define ROUNDEL_LEAD_RESOLVER_H

#include "lead/log.h"
#include "lead/peers.h"

#include <uv.h>

typedef struct {
    roundel_peers *peers;
    roundel_log *log;
    bool in_use[ROUNDEL_MOST_MEMBERS]; /* set it to have a name looked up in the next sweep */
    unsigned sweeps;
    size_t next;
    uv_timer_t timer;
    uv_getaddrinfo_t request;
} roundel_resolver;

/* It ends when its timer is closed. */
void roundel_resolver_start(roundel_resolver *resolver, uv_loop_t *loop, roundel_peers *peers,
                            roundel_log *log);

#endif
