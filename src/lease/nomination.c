#include "lease/nomination.h"

/* Offers a claim to a copy of the elector. An owner that claims again is acknowledged again. */
static bool offer(const roundel_nomination *nomination, roundel_time now, uint64_t id,
                  roundel_elector *elector)
{
    const bool starts_over = now >= nomination->owned_until || nomination->elector.owner_id == id;
    *elector = starts_over ? (roundel_elector){0} : nomination->elector;
    return roundel_elector_receive(elector, 0, (roundel_claim){.id = id}, 0);
}

bool roundel_nomination_admits(const roundel_nomination *nomination, roundel_time now, uint64_t id)
{
    roundel_elector elector;
    return offer(nomination, now, id, &elector);
}

void roundel_nomination_yield(roundel_nomination *nomination, roundel_time now, uint64_t id,
                              roundel_time until)
{
    offer(nomination, now, id, &nomination->elector);
    nomination->owned_until = until;
}

void roundel_nomination_forget(roundel_nomination *nomination)
{
    nomination->owned_until = 0;
}

static roundel_claims begin_round(roundel_nomination *nomination)
{
    const roundel_claims claims =
        roundel_candidate_begin_round(&nomination->candidate, &nomination->election);
    nomination->ports_used += claims.ports;
    return claims;
}

bool roundel_nomination_stand(roundel_nomination *nomination, roundel_time now, uint64_t id,
                              roundel_time until)
{
    if (!roundel_nomination_admits(nomination, now, id))
        return false;
    roundel_nomination_yield(nomination, now, id, until);
    roundel_candidate_wake(&nomination->candidate, id);
    nomination->ports_used = 0;
    begin_round(nomination);
    return true;
}

roundel_claims roundel_nomination_advance(roundel_nomination *nomination)
{
    roundel_candidate *candidate = &nomination->candidate;
    roundel_candidate_end_round(candidate);
    begin_round(nomination);
    for (uint32_t port = candidate->awaited; port > 0; port--)
        roundel_candidate_receive(candidate);
    roundel_candidate_end_round(candidate);
    return begin_round(nomination);
}
