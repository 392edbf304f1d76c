/* Runs the state machine of election.h on a simulated complete network, round by round.
 *
 * A run takes time in proportion to its nodes and messages, and 56 bytes a node. The same scenario
 * gives the same outcome on every machine. */
#ifndef ROUNDEL_SIMULATOR_H
#define ROUNDEL_SIMULATOR_H

#include <roundel/election.h>

#define ROUNDEL_SIMULATOR_MAX_NODES 100000000
#define ROUNDEL_SIMULATOR_MAX_MESSAGES UINT64_C(100000000000) /* in the worst case of one run */
#define ROUNDEL_SIMULATOR_MAX_ROUND UINT64_C(1000000000000000000)
#define ROUNDEL_NEVER UINT64_MAX

/* A node stands in `round`, unless a claim has reached it before. With ROUNDEL_NEVER it only
 * answers. */
typedef struct {
    uint64_t id;
    uint64_t round;
} roundel_wakeup;

/* Who stands when, among nodes with the ids 0 to n - 1. */
typedef enum {
    ROUNDEL_WAKE_ALL,   /* all, in round 0 */
    ROUNDEL_WAKE_ONE,   /* one, picked at random, in round 0 */
    ROUNDEL_WAKE_RANDOM /* each in a random one of the first 2K rounds */
} roundel_wake;

/* Where each candidate's ports lead. */
typedef enum {
    ROUNDEL_PORTS_RANDOM,   /* a random order for each node */
    ROUNDEL_PORTS_ADVERSARY /* the order that costs most: the worst case, if all wake at once */
} roundel_wiring;

typedef struct {
    uint64_t growth;
    uint64_t seed;
    roundel_wake wake; /* ignored by a simulator that was given wake-ups */
    roundel_wiring ports;
    /* Faults, which the paper's model excludes. */
    double drop;          /* the chance that a message is lost, from 0 to 1 */
    uint64_t crashes;     /* so many random nodes stop for good... */
    uint64_t crash_after; /* ...this many rounds after the first wake-up */
} roundel_scenario;

typedef struct {
    uint64_t candidates; /* that reached age 2 * phase */
    uint64_t claims;
    uint64_t acknowledgements;
} roundel_phase_counts;

/* Messages count when sent, those to oneself and lost ones too. */
typedef struct {
    roundel_election election;
    bool elected;         /* always, unless there were faults */
    uint64_t leader;      /* its id, if elected */
    uint64_t initiators;  /* nodes that stood */
    uint64_t informed;    /* running nodes that know the leader, and that the election is over */
    uint64_t misled;      /* running nodes that take another candidate for the winner */
    uint64_t first_round; /* of the first wake-up */
    uint64_t rounds;      /* from then until the last candidate stopped: 2K without faults */
    uint64_t messages;    /* claims + acknowledgements */
    uint64_t claims;
    uint64_t acknowledgements;
    uint64_t lost; /* dropped, or sent to a crashed node */
    uint64_t bits; /* 1 a message for its type; a claim adds the widths of the top id and phase */
    roundel_phase_counts phases[ROUNDEL_ELECTION_MAX_PHASES + 1]; /* 0 to K */
} roundel_outcome;

typedef enum {
    ROUNDEL_EVENT_WAKE,
    ROUNDEL_EVENT_CLAIM_ACCEPTED, /* `node` now owns `peer` */
    ROUNDEL_EVENT_CLAIM_IGNORED,
    ROUNDEL_EVENT_CLAIM_LOST,
    ROUNDEL_EVENT_ACKNOWLEDGEMENT,
    ROUNDEL_EVENT_ACKNOWLEDGEMENT_LOST,
    ROUNDEL_EVENT_ELIMINATED,
    ROUNDEL_EVENT_ELECTED,
    ROUNDEL_EVENT_CRASH
} roundel_event_kind;

typedef struct {
    roundel_event_kind kind;
    uint32_t age; /* of the claim that is sent or acknowledged, or else of the candidate */
    uint64_t round;
    uint64_t node; /* the id of the sender, or of the node that it happens to */
    uint64_t peer; /* the id of a message's recipient, or else `node` again */
} roundel_event;

typedef struct {
    void (*event)(void *context, const roundel_event *event); /* may be NULL */
    void *context;
    roundel_progress progress;
} roundel_observer;

typedef struct roundel_simulator roundel_simulator;

/* Makes a network of `nodes` nodes. `wakeups` is NULL, or has an entry for each node, in any order,
 * and is copied.
 * Fails on a repeated id, on no initiator, past a limit, or if the machine has too little memory.
 */
ROUNDEL_API roundel_status roundel_simulator_create(uint64_t nodes, const roundel_wakeup *wakeups,
                                                    roundel_simulator **simulator,
                                                    roundel_error *error);

/* The same from a table with the columns `id` and `round`, a row a node. An empty round means
 * ROUNDEL_NEVER. The path "-" is standard input. */
ROUNDEL_API roundel_status roundel_simulator_load(const char *path, roundel_simulator **simulator,
                                                  roundel_error *error);

/* Accepts NULL. */
ROUNDEL_API void roundel_simulator_destroy(roundel_simulator *simulator);

/* Fails exactly when roundel_simulator_run would, and takes no time. */
ROUNDEL_API roundel_status roundel_simulator_check(const roundel_simulator *simulator,
                                                   const roundel_scenario *scenario,
                                                   roundel_error *error);

/* Runs one election from the start, and allocates nothing. `observer` may be NULL. A run that
 * elects nobody is still ROUNDEL_OK. */
ROUNDEL_API roundel_status roundel_simulator_run(roundel_simulator *simulator,
                                                 const roundel_scenario *scenario,
                                                 const roundel_observer *observer,
                                                 roundel_outcome *outcome, roundel_error *error);

/* The number of nodes, and their wake-ups in the latest run: by round, then from the highest id
 * down. Without faults the first of them wins. */
ROUNDEL_API uint32_t roundel_simulator_nodes(const roundel_simulator *simulator);
ROUNDEL_API const roundel_wakeup *roundel_simulator_wakeups(const roundel_simulator *simulator);

#endif
