/* Standing for nomination, and probing for a majority when none has answered. */
#include "base/arithmetic.h"
#include "lease/roles.h"

enum {
    PROBES_A_TICK = 32 /* so that a large minority does not flood the network */
};

static bool has_heard_majority(const roundel_member *member, roundel_time since)
{
    unsigned heard = 1;
    for (unsigned peer = 0; peer < member->config.members; peer++)
        heard += member->contacts[peer].heard > since;
    return heard >= roundel_majority(member->config.members);
}

static uint16_t across(const roundel_member *member, uint32_t port_or_member)
{
    return roundel_nomination_across(&member->nomination, member->config.self, port_or_member);
}

static void wait_out_the_ballot(roundel_member *member)
{
    become(member, ROUNDEL_FOLLOWING,
           span(member, ROUNDEL_SPAN_OWNED) + span(member, ROUNDEL_SPAN_RESEND));
}

void roundel_campaign_stand(roundel_member *member)
{
    if (roundel_nomination_stand(&member->nomination, member->now, own_id(member),
                                 member->now + span(member, ROUNDEL_SPAN_OWNED)))
        become(member, ROUNDEL_STANDING, 0);
    else
        wait_out_the_ballot(member);
}

void roundel_campaign_give_way(roundel_member *member, roundel_verdict verdict)
{
    if (member->role != ROUNDEL_STANDING)
        return;
    if (verdict == ROUNDEL_BUSY) {
        /* We cannot hear the holder. Others who can must not be kept from succeeding it. */
        roundel_nomination_forget(&member->nomination);
        become(member, ROUNDEL_FOLLOWING, span(member, ROUNDEL_SPAN_RENEWAL));
    } else {
        wait_out_the_ballot(member);
    }
}

void roundel_campaign_on_hello(roundel_member *member, uint16_t peer)
{
    if (member->role == ROUNDEL_STANDING && across(member, peer) < member->nomination.ports_used)
        roundel_member_send(member, peer, (roundel_message){.type = ROUNDEL_CLAIM});
}

void roundel_campaign_probe(roundel_member *member, unsigned most)
{
    const unsigned peers = member->config.members - 1U;
    for (unsigned i = 0; i < ROUNDEL_MIN(peers, most); i++) {
        member->next_probe = member->next_probe < peers ? member->next_probe + 1 : 1;
        roundel_member_send(member, across(member, member->next_probe),
                            (roundel_message){.type = ROUNDEL_PROBE});
    }
}

/* A nominee that a majority has answered asks as the old grants run out. */
static void tick_nominated(roundel_member *member)
{
    const roundel_time limit = member->role_since + span(member, ROUNDEL_SPAN_NOMINATION) +
                               span(member, ROUNDEL_SPAN_NOMINEE);
    if (has_heard_majority(member, member->role_since)) {
        member->due = ROUNDEL_MIN(roundel_voter_free_at(&member->voter), limit);
        if (member->now >= member->due)
            roundel_holder_ask(member);
    } else if (member->now < limit) {
        roundel_campaign_probe(member, PROBES_A_TICK);
        member->due = member->now + span(member, ROUNDEL_SPAN_RESEND);
    } else {
        tell(member, (roundel_news){.kind = ROUNDEL_NEWS_ISOLATED});
        roundel_nomination_forget(&member->nomination);
        become(member, ROUNDEL_PROBING, 0);
    }
}

void roundel_campaign_tick_standing(roundel_member *member)
{
    const roundel_claims claims = roundel_nomination_advance(&member->nomination);
    if (member->nomination.candidate.state == ROUNDEL_CANDIDATE_ELECTED) {
        tick_nominated(member);
        return;
    }
    for (uint32_t port = claims.first_port; port < claims.first_port + claims.ports; port++)
        roundel_member_send(member, across(member, port), (roundel_message){.type = ROUNDEL_CLAIM});

    /* Phase 0 takes no time, and the others share the span evenly. */
    const uint32_t phase = claims.claim.age / 2, phases = member->nomination.election.phases - 1;
    member->due = member->role_since + span(member, ROUNDEL_SPAN_NOMINATION) * phase / phases;
}

void roundel_campaign_tick_probing(roundel_member *member)
{
    const unsigned peers = member->config.members - 1U;
    const roundel_time pause = span(member, ROUNDEL_SPAN_RENEWAL);
    const roundel_time sweep = pause * (roundel_time)roundel_ceil_div(peers, PROBES_A_TICK);
    const roundel_time lately = member->now - sweep - span(member, ROUNDEL_SPAN_FRESH);
    if (has_heard_majority(member, ROUNDEL_MAX(member->role_since, lately))) {
        roundel_campaign_stand(member);
    } else {
        roundel_campaign_probe(member, PROBES_A_TICK);
        member->due = member->now + pause;
    }
}
