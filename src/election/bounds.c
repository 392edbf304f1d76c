/* The phases of an election, and its exact worst case. docs/election.md derives both. */
#include "base/arithmetic.h"
#include "base/error.h"

#include <inttypes.h>
#include <roundel/election.h>

roundel_status roundel_election_init(roundel_election *election, uint64_t nodes, uint64_t growth,
                                     roundel_error *error)
{
    if (nodes < 1)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "an election needs at least 1 node");
    if (nodes > ROUNDEL_ELECTION_MAX_NODES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "%" PRIu64 " nodes are over the limit of %d",
                            nodes, ROUNDEL_ELECTION_MAX_NODES);
    if (growth < 2)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "growth must be at least 2, not %" PRIu64,
                            growth);

    *election = (roundel_election){
        .nodes = (uint32_t)nodes,
        .growth = (uint32_t)ROUNDEL_MIN(growth, ROUNDEL_ELECTION_MAX_NODES),
    };
    for (uint64_t used = 0, step = 1; used < nodes; step *= election->growth) {
        used = ROUNDEL_MIN(used + step, nodes);
        election->used[++election->phases] = (uint32_t)used;
    }
    return ROUNDEL_OK;
}

/* E: how many claims a candidate sends in this phase. */
static uint32_t claims_each(const roundel_election *election, uint32_t phase)
{
    return election->used[phase + 1] - election->used[phase];
}

/* An elector acknowledges one claim of each age, and none once the winner owns it. */
static uint32_t max_acknowledgements(const roundel_election *election, uint32_t phase)
{
    return election->nodes - election->used[phase];
}

uint32_t roundel_election_max_candidates(const roundel_election *election, uint32_t phase)
{
    if (phase == 0)
        return election->nodes;
    return max_acknowledgements(election, phase - 1) / claims_each(election, phase - 1);
}

uint64_t roundel_election_max_messages(const roundel_election *election, uint32_t initiators)
{
    uint64_t messages = 0;
    for (uint32_t phase = 0; phase < election->phases; phase++) {
        uint64_t candidates =
            ROUNDEL_MIN(initiators, roundel_election_max_candidates(election, phase));
        uint64_t claims = candidates * claims_each(election, phase);
        messages += claims + ROUNDEL_MIN(claims, max_acknowledgements(election, phase));
    }
    return messages;
}
