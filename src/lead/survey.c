#include "lead/survey.h"

#include "base/error.h"
#include "lead/clock.h"
#include "lead/network.h"

#include <sodium.h>

enum {
    TRIES = 4
};

typedef struct {
    const roundel_peers *peers;
    roundel_answer *answers;
    size_t awaited;
    unsigned tries;
    uint64_t nonce; /* so that no old report passes for a new one */
    roundel_network network;
    uv_timer_t timer;
} survey;

/* A query's stamp is the index of its peer, which the report echoes whatever list its sender has.
 */
static void on_arrival(void *context, const roundel_arrival *arrival)
{
    survey *self = context;
    const roundel_message *report = &arrival->message;
    const bool ok = arrival->result == ROUNDEL_WIRE_OK;
    if ((!ok && arrival->result != ROUNDEL_WIRE_OTHER_PEERS) || report->type != ROUNDEL_REPORT ||
        report->to_incarnation != self->nonce || (size_t)report->echo >= self->peers->count ||
        (ok && report->from != report->echo))
        return;
    roundel_answer *answer = &self->answers[report->echo];
    if (answer->kind != ROUNDEL_NO_ANSWER)
        return;
    *answer = (roundel_answer){ok ? ROUNDEL_ANSWERED : ROUNDEL_OTHER_PEERS, *report,
                               arrival->settings.lease};
    if (--self->awaited == 0)
        uv_stop(self->timer.loop);
}

static void on_timer(uv_timer_t *timer)
{
    survey *self = timer->data;
    if (self->tries++ == TRIES || self->awaited == 0) {
        uv_stop(timer->loop);
        return;
    }
    for (size_t i = 0; i < self->peers->count; i++) {
        const roundel_message query = {.type = ROUNDEL_QUERY,
                                       .to = (uint16_t)i,
                                       .from_incarnation = self->nonce,
                                       .stamp = (roundel_time)i};
        if (self->answers[i].kind == ROUNDEL_NO_ANSWER)
            roundel_network_send(&self->network, &self->peers->endpoints[i].address.any, &query);
    }
}

roundel_status roundel_survey(roundel_peers *peers, const roundel_group *group,
                              roundel_time timeout, roundel_answer *answers, roundel_error *error)
{
    survey self = {.peers = peers,
                   .answers = answers,
                   .network = {.group = group, .receive = on_arrival, .context = &self}};
    while (self.nonce == 0)
        randombytes_buf(&self.nonce, sizeof self.nonce);
    for (size_t i = 0; i < peers->count; i++) {
        if (roundel_endpoint_resolve(&peers->endpoints[i]) == 0)
            self.awaited++;
        else
            answers[i].kind = ROUNDEL_NO_ADDRESS;
    }

    uv_loop_t loop;
    const int failure = uv_loop_init(&loop);
    if (failure)
        return roundel_fail(error, ROUNDEL_FAILED, "no event loop: %s", uv_strerror(failure));
    roundel_network_open(&self.network, &loop);
    uv_timer_init(&loop, &self.timer);
    self.timer.data = &self;
    uv_timer_start(&self.timer, on_timer, 0, roundel_clock_milliseconds(timeout / TRIES));
    uv_run(&loop, UV_RUN_DEFAULT);
    roundel_network_close_loop(&loop);
    return ROUNDEL_OK;
}
