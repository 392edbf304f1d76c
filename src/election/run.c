/* One simulated election: the rounds, and the network between the state machines.
 *
 * A round visits only the live candidates and the electors that they reach. The label on an
 * elector's port is the number of the node behind it, which the elector never looks at. */
#include "base/error.h"
#include "base/random.h"
#include "election/network.h"
#include "election/shuffle.h"

#include <string.h>

/* Electors are reached at random, so each is fetched from memory well before it is used. */
enum {
    BATCH = 128,
    FETCH_AHEAD = 32
};

typedef struct {
    uint32_t from, to;
} envelope;

typedef struct {
    roundel_simulator network;
    roundel_scenario scenario;
    roundel_observer observer;
    roundel_outcome outcome;
    bool eventful; /* somebody watches, or something may go wrong */

    uint64_t round;
    uint32_t clock; /* the electors' time, in which a stretch of idle rounds counts as none */
    uint32_t next_to_wake, standing, captured;

    roundel_shuffle shuffle;
    uint64_t ports_key, crash_key;
    roundel_random losses;
    bool crashed; /* the crashes have happened */

    envelope batch[BATCH]; /* claims on their way */
    uint32_t batched;
} simulation;

static void tell(const simulation *run, roundel_event_kind kind, uint32_t node, uint32_t peer,
                 int age)
{
    if (!run->observer.event)
        return;
    const roundel_wakeup *nodes = run->network.wakeups;
    const roundel_event event = {kind, (uint32_t)age, run->round, nodes[node].id, nodes[peer].id};
    run->observer.event(run->observer.context, &event);
}

static bool is_down(const simulation *run, uint32_t node)
{
    return run->crashed &&
           roundel_shuffle_at(run->shuffle, run->crash_key, node) < run->scenario.crashes;
}

static bool loses_message_to(simulation *run, uint32_t node)
{
    const double chance = (double)(roundel_random_next(&run->losses) >> 11) * 0x1p-53;
    const bool lost = chance < run->scenario.drop || is_down(run, node);
    run->outcome.lost += lost;
    return lost;
}

static void crash_nodes(simulation *run)
{
    if (run->crashed || run->scenario.crashes == 0 ||
        run->round - run->outcome.first_round < run->scenario.crash_after)
        return;
    run->crashed = true;
    for (uint32_t node = 0; run->observer.event && node < run->network.nodes; node++)
        if (is_down(run, node))
            tell(run, ROUNDEL_EVENT_CRASH, node, node, 0);

    uint32_t kept = 0;
    for (uint32_t i = 0; i < run->standing; i++)
        if (!is_down(run, run->network.standing[i]))
            run->network.standing[kept++] = run->network.standing[i];
    run->standing = kept;
}

static void wake_initiators(simulation *run)
{
    const roundel_simulator *network = &run->network;
    uint32_t node = run->next_to_wake;
    for (; node < network->nodes && network->wakeups[node].round == run->round; node++) {
        if (is_down(run, node) || !roundel_elector_wake(&network->electors[node], run->clock))
            continue;
        roundel_candidate_wake(&network->candidates[node], network->wakeups[node].id);
        network->standing[run->standing++] = node;
        tell(run, ROUNDEL_EVENT_WAKE, node, node, 0);
    }
    run->next_to_wake = node;
}

static bool acknowledgement_arrives(simulation *run, uint32_t from, uint32_t to, int age)
{
    const bool lost = loses_message_to(run, to);
    tell(run, lost ? ROUNDEL_EVENT_ACKNOWLEDGEMENT_LOST : ROUNDEL_EVENT_ACKNOWLEDGEMENT, from, to,
         age);
    return !lost;
}

/* The claims of the last round were of age `age`, as their candidates still are. */
static void send_acknowledgements(simulation *run)
{
    const roundel_simulator network = run->network;
    const uint32_t count = run->captured;
    for (uint32_t i = 0; i < count; i++) {
        if (i + FETCH_AHEAD < count)
            __builtin_prefetch(&network.electors[network.captured[i + FETCH_AHEAD]], 1);
        const uint32_t node = network.captured[i];
        uint32_t owner;
        if (is_down(run, node) || !roundel_elector_acknowledge(&network.electors[node], &owner))
            continue;
        roundel_candidate *candidate = &network.candidates[owner];
        run->outcome.phases[candidate->age / 2].acknowledgements++;
        if (!run->eventful || acknowledgement_arrives(run, node, owner, candidate->age))
            roundel_candidate_receive(candidate);
    }
    run->captured = 0;
}

/* Seniors send first, so an elector accepts at most one claim a round, and that one stands. */
static void deliver_claims(simulation *run)
{
    const roundel_simulator network = run->network;
    uint32_t captured = run->captured;
    for (uint32_t i = 0; i < run->batched; i++) {
        const envelope sent = run->batch[i];
        const roundel_candidate *sender = &network.candidates[sent.from];
        if (run->eventful && loses_message_to(run, sent.to)) {
            tell(run, ROUNDEL_EVENT_CLAIM_LOST, sent.from, sent.to, sender->age);
            continue;
        }
        const roundel_claim claim = {.id = sender->id, .age = (uint32_t)sender->age};
        const bool accepted =
            roundel_elector_receive(&network.electors[sent.to], run->clock, claim, sent.from);
        if (accepted)
            network.captured[captured++] = sent.to;
        tell(run, accepted ? ROUNDEL_EVENT_CLAIM_ACCEPTED : ROUNDEL_EVENT_CLAIM_IGNORED, sent.from,
             sent.to, sender->age);
    }
    run->captured = captured;
    run->batched = 0;
}

static void send_claims(simulation *run, uint32_t node, roundel_claims claims)
{
    const uint32_t phase = claims.claim.age / 2;
    run->outcome.phases[phase].candidates++;
    run->outcome.phases[phase].claims += claims.ports;

    const uint64_t key = roundel_mix(run->ports_key + node);
    for (uint32_t port = claims.first_port; port < claims.first_port + claims.ports; port++) {
        const uint32_t target =
            run->scenario.ports == ROUNDEL_PORTS_RANDOM
                ? roundel_shuffle_at(run->shuffle, key, port)
                : roundel_adversary_target(&run->outcome.election, node, phase, port);
        __builtin_prefetch(&run->network.electors[target], 1);
        run->batch[run->batched++] = (envelope){node, target};
        if (run->batched == BATCH)
            deliver_claims(run);
    }
}

static void retire(simulation *run, uint32_t node)
{
    const roundel_candidate *candidate = &run->network.candidates[node];
    const bool elected = candidate->state == ROUNDEL_CANDIDATE_ELECTED;
    if (elected) {
        run->outcome.elected = true;
        run->outcome.leader = candidate->id;
        run->outcome.phases[candidate->age / 2].candidates++;
    }
    tell(run, elected ? ROUNDEL_EVENT_ELECTED : ROUNDEL_EVENT_ELIMINATED, node, node,
         candidate->age);
}

/* Each round is an equal share of the whole, and each live candidate of its round. */
static void report_progress(const simulation *run, uint32_t candidates_done)
{
    const uint64_t rounds = 2 * run->outcome.election.phases + 1;
    if (run->clock < rounds)
        roundel_progress_report(run->observer.progress,
                                (uint64_t)run->clock * run->standing + candidates_done,
                                rounds * run->standing);
}

static void step_candidates(simulation *run)
{
    enum {
        WORK_BETWEEN_REPORTS = 1 << 20
    };
    const roundel_simulator network = run->network;
    uint32_t kept = 0;
    uint64_t work = 0;
    for (uint32_t i = 0; i < run->standing; i++) {
        const uint32_t node = network.standing[i];
        roundel_candidate *candidate = &network.candidates[node];
        const roundel_claims claims =
            roundel_candidate_begin_round(candidate, &run->outcome.election);
        if (claims.ports > 0)
            send_claims(run, node, claims);
        roundel_candidate_end_round(candidate);
        if (candidate->state == ROUNDEL_CANDIDATE_STANDING)
            network.standing[kept++] = node;
        else
            retire(run, node);

        work += claims.ports;
        if (work >= WORK_BETWEEN_REPORTS) {
            report_progress(run, i);
            work = 0;
        }
    }
    deliver_claims(run);
    run->standing = kept;
}

/* Moves on to the next round in which anything can happen, if there is one. */
static bool advance(simulation *run)
{
    if (run->standing > 0) {
        run->round++;
    } else {
        if (run->outcome.elected || run->next_to_wake == run->network.nodes ||
            run->network.wakeups[run->next_to_wake].round == ROUNDEL_NEVER)
            return false;
        /* Every awake elector is older than a new candidate, however long the gap. */
        run->round = run->network.wakeups[run->next_to_wake].round;
    }
    run->clock++;
    return true;
}

static void play_rounds(simulation *run)
{
    run->round = run->outcome.first_round = run->network.wakeups[0].round;
    do {
        const bool was_active = run->standing > 0;
        crash_nodes(run);
        wake_initiators(run);
        if (was_active || run->standing > 0)
            run->outcome.rounds = run->round - run->outcome.first_round;
        send_acknowledgements(run);
        step_candidates(run);
    } while (advance(run));
}

/* Asks each elector what it believes, in the last round or when its owner would be elected. */
static void poll_electors(simulation *run)
{
    roundel_outcome *outcome = &run->outcome;
    const uint32_t now = run->clock + (outcome->elected ? 0 : 2 * outcome->election.phases);
    uint64_t informed = 0, misled = 0;
    for (uint32_t node = 0; node < run->network.nodes; node++) {
        const roundel_elector *elector = &run->network.electors[node];
        if (is_down(run, node) || !roundel_elector_is_done(elector, &outcome->election, now))
            continue;
        if (outcome->elected && elector->owner_id == outcome->leader)
            informed++;
        else
            misled++;
    }
    outcome->informed = informed;
    outcome->misled = misled;
}

roundel_status roundel_simulator_run(roundel_simulator *simulator, const roundel_scenario *scenario,
                                     const roundel_observer *observer, roundel_outcome *outcome,
                                     roundel_error *error)
{
    ROUNDEL_TRY(roundel_simulator_check(simulator, scenario, error));
    simulation run = {
        .network = *simulator,
        .scenario = *scenario,
        .observer = observer ? *observer : (roundel_observer){0},
        .shuffle = roundel_shuffle_of(simulator->nodes),
    };
    ROUNDEL_TRY(
        roundel_election_init(&run.outcome.election, simulator->nodes, scenario->growth, error));
    run.eventful = run.observer.event || scenario->drop > 0 || scenario->crashes > 0;

    roundel_random seeds = {scenario->seed};
    run.ports_key = roundel_random_next(&seeds);
    run.crash_key = roundel_random_next(&seeds);
    run.losses.state = roundel_random_next(&seeds);
    if (simulator->listed_initiators == 0)
        roundel_wakeups_generate(simulator, &run.outcome.election, scenario->wake,
                                 roundel_random_next(&seeds));
    memset(simulator->electors, 0, simulator->nodes * sizeof *simulator->electors);

    play_rounds(&run);
    poll_electors(&run);
    roundel_outcome_add_up(&run.outcome, simulator->top_id);
    *outcome = run.outcome;
    return ROUNDEL_OK;
}
