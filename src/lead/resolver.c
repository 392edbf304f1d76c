#include "lead/resolver.h"

enum {
    SWEEP_MILLISECONDS = 2000,
    FULL_SWEEP_EVERY = 30 /* the others skip idle names, or a group would ask n * n times each */
};

static void look_up_next(roundel_resolver *resolver);

static void on_answer(uv_getaddrinfo_t *request, int failure, struct addrinfo *found)
{
    roundel_resolver *resolver = request->data;
    roundel_endpoint *peer = &resolver->peers->endpoints[resolver->next++];
    char address[ROUNDEL_ENDPOINT_SIZE];
    if (failure)
        roundel_log_complain(resolver->log, "cannot resolve %s: %s", peer->host,
                             uv_strerror(failure));
    else if (roundel_endpoint_update(peer, found))
        roundel_log_say(resolver->log, "%s is now at %s", peer->name,
                        roundel_address_format(&peer->address.any, address));
    uv_freeaddrinfo(found);
    if (!uv_is_closing((uv_handle_t *)&resolver->timer))
        look_up_next(resolver);
}

static void on_timer(uv_timer_t *timer)
{
    roundel_resolver *resolver = timer->data;
    resolver->sweeps++;
    resolver->next = 0;
    look_up_next(resolver);
}

/* One at a time, so that a dead name server leaves threads free for the state file. */
static void look_up_next(roundel_resolver *resolver)
{
    for (; resolver->next < resolver->peers->count; resolver->next++) {
        const roundel_endpoint *peer = &resolver->peers->endpoints[resolver->next];
        const bool wanted =
            resolver->in_use[resolver->next] || resolver->sweeps % FULL_SWEEP_EVERY == 0;
        resolver->in_use[resolver->next] = false;
        if (wanted && !peer->is_literal &&
            uv_getaddrinfo(resolver->timer.loop, &resolver->request, on_answer, peer->host,
                           peer->port, &roundel_endpoint_hints) == 0)
            return;
    }
    uv_timer_start(&resolver->timer, on_timer, SWEEP_MILLISECONDS, 0);
}

void roundel_resolver_start(roundel_resolver *resolver, uv_loop_t *loop, roundel_peers *peers,
                            roundel_log *log)
{
    *resolver = (roundel_resolver){.peers = peers, .log = log};
    uv_timer_init(loop, &resolver->timer);
    resolver->timer.data = resolver->request.data = resolver;
    uv_timer_start(&resolver->timer, on_timer, SWEEP_MILLISECONDS, 0);
}
