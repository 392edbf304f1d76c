/* Leader election on a synchronous complete network: Figure 1 of Gafni, Afek and Kleinrock,
 * "Fast and Message-Optimal Synchronous Election Algorithm for Complete Networks" (1984).
 *
 * Every node runs an elector (the paper's "node process"), and a node that wakes by itself also
 * runs a candidate. Both are plain values that do no I/O, read no clock and allocate nothing;
 * all-zero means asleep. The caller carries the messages, and in each round does this:
 *
 *   wake      if the node stands now and its elector is asleep:
 *             roundel_elector_wake, roundel_candidate_wake
 *   send      roundel_elector_acknowledge, roundel_candidate_begin_round
 *   receive   roundel_elector_receive for each claim, roundel_candidate_receive for each
 *             acknowledgement
 *   end       roundel_candidate_end_round
 *
 * Ports are anonymous. A candidate has ports 0 to nodes - 1, which the caller maps in any order to
 * all the electors, that of the candidate's own node included.
 *
 * One leader comes out only if every message arrives once, in the round it was sent. On a network
 * that loses messages or nodes, use the result as a nomination: see docs/election.md.
 */
#ifndef ROUNDEL_ELECTION_H
#define ROUNDEL_ELECTION_H

#include <roundel/base.h>

#define ROUNDEL_ELECTION_MAX_NODES 1000000000
#define ROUNDEL_ELECTION_MAX_PHASES 30 /* of the most nodes, with growth 2 */

/* What every node knows beforehand. Read-only after roundel_election_init. */
typedef struct {
    uint32_t nodes;  /* n */
    uint32_t growth; /* c: in phase i, that is at age 2i, a candidate claims c^i more electors */
    uint32_t phases; /* K = ceil(log_c(n(c - 1) + 1)); the winner is elected at age 2K */
    /* The ports used before phase i: (c^i - 1) / (c - 1) for i < K, and n for i = K. */
    uint32_t used[ROUNDEL_ELECTION_MAX_PHASES + 1];
} roundel_election;

/* Fails unless 1 <= nodes <= ROUNDEL_ELECTION_MAX_NODES and growth >= 2. The paper's algorithm has
 * growth 2. A large growth saves rounds and costs messages; above `nodes` it changes nothing. */
ROUNDEL_API roundel_status roundel_election_init(roundel_election *election, uint64_t nodes,
                                                 uint64_t growth, roundel_error *error);

/* The most candidates that can reach age 2 * phase, for phase <= K. */
ROUNDEL_API uint32_t roundel_election_max_candidates(const roundel_election *election,
                                                     uint32_t phase);

/* The most claims and acknowledgements, those to oneself included, that any port order and wake-up
 * schedule of at most `initiators` candidates can cause. Exact for initiators = nodes. */
ROUNDEL_API uint64_t roundel_election_max_messages(const roundel_election *election,
                                                   uint32_t initiators);

/* The paper's "candidate message". An acknowledgement has no content. */
typedef struct {
    uint64_t id;
    uint32_t age;
} roundel_claim;

/* An order to send `claim` over each of `ports` ports, numbered from `first_port` up. */
typedef struct {
    roundel_claim claim;
    uint32_t first_port;
    uint32_t ports;
} roundel_claims;

typedef enum {
    ROUNDEL_CANDIDATE_ASLEEP,
    ROUNDEL_CANDIDATE_STANDING,
    ROUNDEL_CANDIDATE_ELIMINATED,
    ROUNDEL_CANDIDATE_ELECTED
} roundel_candidacy;

/* The candidate process. Callers may read its members. */
typedef struct {
    uint64_t id;
    uint32_t awaited; /* acknowledgements still missing in this phase */
    int16_t age;
    uint8_t state; /* a roundel_candidacy */
} roundel_candidate;

/* Stands for election. Any id will do, as long as no other node has it. */
ROUNDEL_API void roundel_candidate_wake(roundel_candidate *candidate, uint64_t id);

/* Ages a standing candidate by a round, and returns the claims to send: none at an odd age, and
 * none at age 2K, when it becomes ELECTED. A candidate in any other state does nothing. */
ROUNDEL_API roundel_claims roundel_candidate_begin_round(roundel_candidate *candidate,
                                                         const roundel_election *election);

/* Counts an acknowledgement, at any time from its claim to the end of the round after it.
 * Acknowledgements name neither sender nor phase, so a caller whose network repeats or delays them
 * must pass on at most one for each port of the current phase. To tolerate a silent peer, call this
 * on its behalf. */
ROUNDEL_API void roundel_candidate_receive(roundel_candidate *candidate);

/* At an odd age, a candidate that still awaits an acknowledgement becomes ELIMINATED. */
ROUNDEL_API void roundel_candidate_end_round(roundel_candidate *candidate);

typedef enum {
    ROUNDEL_ELECTOR_ASLEEP,
    ROUNDEL_ELECTOR_UNOWNED,  /* woke by itself, and has accepted no claim */
    ROUNDEL_ELECTOR_CAPTURED, /* has a new owner, and owes it an acknowledgement */
    ROUNDEL_ELECTOR_OWNED
} roundel_allegiance;

/* The node process. Callers may read its members.
 *
 * Its calls take `now`, the node's own count of rounds. Only differences matter, modulo 2^32, so
 * counts may start anywhere and wrap, and an elector that gets no claim needs no call at all. */
typedef struct {
    uint64_t owner_id;
    uint32_t owner_born; /* owner-age is now - owner_born */
    unsigned port : 30;  /* where the owner's claim came in */
    unsigned state : 2;  /* a roundel_allegiance */
} roundel_elector;

/* Starts the elector of a node that stands in round `now`. Returns false, and changes nothing, if
 * it is awake already: a node that a claim has reached no longer stands. */
ROUNDEL_API bool roundel_elector_wake(roundel_elector *elector, uint32_t now);

/* Returns whether to send an acknowledgement, and if so over which port. Call it before receiving
 * the round's claims. */
ROUNDEL_API bool roundel_elector_acknowledge(roundel_elector *elector, uint32_t *port);

/* Takes one claim, and returns whether its sender is now the owner. A round's claims may come in
 * any order. `port` is any label below ROUNDEL_ELECTION_MAX_NODES, and is only handed back. */
ROUNDEL_API bool roundel_elector_receive(roundel_elector *elector, uint32_t now,
                                         roundel_claim claim, uint32_t port);

/* Whether the elector knows the winner, once it has the claims of round `now`; if so, the winner is
 * `owner_id`. Every elector does two rounds before the winner is elected, at no cost in messages.
 */
ROUNDEL_API bool roundel_elector_knows_winner(const roundel_elector *elector,
                                              const roundel_election *election, uint32_t now);

/* Whether the winner is elected in round `now` or was before. That round has no messages. */
ROUNDEL_API bool roundel_elector_is_done(const roundel_elector *elector,
                                         const roundel_election *election, uint32_t now);

#endif
