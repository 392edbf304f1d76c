/* The inside of the simulator.
 *
 * Nodes are numbered by seniority: by wake-up round, then from the highest id down. That is the
 * order of their claims' (age, id), so node 0 wins, and wake-ups come in the order of the array. */
#ifndef ROUNDEL_ELECTION_NETWORK_H
#define ROUNDEL_ELECTION_NETWORK_H

#include <roundel/simulator.h>

struct roundel_simulator {
    uint32_t nodes;
    uint32_t listed_initiators; /* 0 unless wake-ups were given, which then serve every run */
    uint64_t top_id;
    /* One entry a node each, all in one allocation that starts at `electors`. */
    roundel_elector *electors;
    roundel_candidate *candidates;
    roundel_wakeup *wakeups;
    uint32_t *standing; /* the live candidates, senior first */
    uint32_t *captured; /* the electors that owe an acknowledgement */
};

/* roundel_simulator_create, with the `lines` of roundel_wakeups_copy. */
roundel_status roundel_simulator_assemble(uint64_t nodes, const roundel_wakeup *wakeups,
                                          const uint32_t *lines, roundel_simulator **simulator,
                                          roundel_error *error);

/* Checks the given wake-ups, and copies them in order of seniority. Errors name an entry by its
 * line in a file, or by its index if `lines` is NULL. */
roundel_status roundel_wakeups_copy(roundel_simulator *simulator, const roundel_wakeup *wakeups,
                                    const uint32_t *lines, roundel_error *error);

/* Makes up the wake-ups of one run, in order of seniority. */
void roundel_wakeups_generate(roundel_simulator *simulator, const roundel_election *election,
                              roundel_wake wake, uint64_t key);

/* Fills in the totals from the counts of each phase. */
void roundel_outcome_add_up(roundel_outcome *outcome, uint64_t top_id);

/* The node that the adversary puts behind a candidate's port, which is one of this phase. */
uint32_t roundel_adversary_target(const roundel_election *election, uint32_t candidate,
                                  uint32_t phase, uint32_t port);

#endif
