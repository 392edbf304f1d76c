/* The paper's election, fitted to a network that loses messages and nodes.
 *
 * Three things differ from Figure 1. An elector says no aloud, so that silence can count as an
 * acknowledgement. There is no common clock, so an elector takes every claim as if its candidate
 * had woken in round 0: ids alone decide, and with them priority. And it forgets its owner in time,
 * in case that one has died. A nomination is advice: two nominees cost time, never safety. */
#ifndef ROUNDEL_LEASE_NOMINATION_H
#define ROUNDEL_LEASE_NOMINATION_H

#include "lease/timing.h"

#include <roundel/election.h>

typedef struct {
    roundel_election election;
    roundel_candidate candidate;
    roundel_elector elector;
    roundel_time owned_until;
    uint32_t ports_used;
} roundel_nomination;

/* Rank orders candidates, and then the place in the list of peers, the first one highest. */
static inline uint64_t roundel_nomination_id(uint16_t rank, uint16_t member)
{
    return (uint64_t)rank << 16 | (uint16_t)~member;
}

/* Port p of a candidate leads p places back round the list, and port 0 to itself. Of two
 * candidates closer than the ports used, one meets the other's elector: so survivors thin out as in
 * the paper's Fact 3, with no need for electors to answer in step. The map is its own inverse. */
static inline uint16_t roundel_nomination_across(const roundel_nomination *nomination,
                                                 uint16_t self, uint32_t port_or_member)
{
    const uint32_t members = nomination->election.nodes;
    return (uint16_t)((self + members - port_or_member) % members);
}

/* Whether the elector would acknowledge a claim. */
bool roundel_nomination_admits(const roundel_nomination *nomination, roundel_time now, uint64_t id);

/* Makes a claim that it admits its owner until `until`. */
void roundel_nomination_yield(roundel_nomination *nomination, roundel_time now, uint64_t id,
                              roundel_time until);

void roundel_nomination_forget(roundel_nomination *nomination);

/* Wakes the candidate, and runs phase 0, in which it claims its own elector until `until`.
 * Returns false if that has a better owner. */
bool roundel_nomination_stand(roundel_nomination *nomination, roundel_time now, uint64_t id,
                              roundel_time until);

/* Ends a phase in which nobody said no, and returns the claims of the next: none once nominated. */
roundel_claims roundel_nomination_advance(roundel_nomination *nomination);

#endif
