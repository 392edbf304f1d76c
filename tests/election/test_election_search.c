/* Runs the state machine under every port order and wake-up schedule of a small network.
 *
 * A run makes each choice only when it matters: whether a sleeping node stands in this round, and
 * where a port leads that is about to be used. The runs step through the choices like an odometer.
 */
#include "base/arithmetic.h"
#include "support/test.h"

#include <roundel/election.h>

enum {
    MOST_NODES = 5,
    MOST_CHOICES = 128
};

static uint32_t most_nodes;

/* In rising order, and with the values that a careless "no owner" would collide with. */
static const uint64_t ids[MOST_NODES] = {0, 1, UINT32_MAX + UINT64_C(1), UINT64_MAX - 1,
                                         UINT64_MAX};

typedef struct {
    uint32_t taken[MOST_CHOICES], options[MOST_CHOICES];
    uint32_t made, fixed;
} odometer;

static uint32_t choose(odometer *choices, uint32_t options)
{
    if (choices->made == choices->fixed) {
        choices->taken[choices->fixed] = 0;
        choices->options[choices->fixed++] = options;
    }
    return choices->taken[choices->made++];
}

static bool next_choices(odometer *choices)
{
    while (choices->fixed > 0 &&
           ++choices->taken[choices->fixed - 1] == choices->options[choices->fixed - 1])
        choices->fixed--;
    choices->made = 0;
    return choices->fixed > 0;
}

typedef struct {
    roundel_candidate candidate;
    roundel_elector elector;
    bool tried[MOST_NODES];
    int64_t owner_age; /* in the round before */
} node;

typedef struct {
    const roundel_election *election;
    odometer *choices;
    node nodes[MOST_NODES];
    uint32_t round, winner;
    uint64_t messages;
    uint32_t reached[ROUNDEL_ELECTION_MAX_PHASES + 1];
} world;

/* Each node counts rounds from another start, and some of the counts wrap. */
static uint32_t clock_of(const world *run, uint32_t at)
{
    return run->round - 2 * at;
}

/* Round 0 is that of the first wake-up: the winner, and any nodes of lower id. */
static void wake(world *run)
{
    const uint32_t count = run->election->nodes;
    if (run->round == 0)
        run->winner = choose(run->choices, count);
    for (uint32_t i = 0; i < (run->round == 0 ? run->winner + 1 : count); i++) {
        node *self = &run->nodes[i];
        if (self->elector.state != ROUNDEL_ELECTOR_ASLEEP ||
            (i != run->winner && !choose(run->choices, 2)))
            continue;
        assert_true(roundel_elector_wake(&self->elector, clock_of(run, i)));
        roundel_candidate_wake(&self->candidate, ids[i]);
    }
}

/* The claims of one round leave together, so only the set of their electors is a choice. */
static void send_claims(world *run, uint32_t from, roundel_claims claims)
{
    node *sender = &run->nodes[from];
    uint32_t left = claims.ports, untried = run->election->nodes - claims.first_port;
    for (uint32_t to = 0; left > 0; to++) {
        assert_true(to < run->election->nodes);
        if (sender->tried[to])
            continue;
        if (left == untried-- || choose(run->choices, 2)) {
            roundel_elector_receive(&run->nodes[to].elector, clock_of(run, to), claims.claim, from);
            sender->tried[to] = true;
            left--;
        }
    }
}

static void exchange_messages(world *run)
{
    const uint32_t count = run->election->nodes;
    roundel_claims claims[MOST_NODES];
    for (uint32_t i = 0; i < count; i++)
        claims[i] = roundel_candidate_begin_round(&run->nodes[i].candidate, run->election);
    for (uint32_t i = 0, port; i < count; i++) {
        if (roundel_elector_acknowledge(&run->nodes[i].elector, &port)) {
            roundel_candidate_receive(&run->nodes[port].candidate);
            run->messages++;
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        run->reached[claims[i].claim.age / 2] += claims[i].ports > 0;
        run->messages += claims[i].ports;
        send_claims(run, i, claims[i]);
        roundel_candidate_end_round(&run->nodes[i].candidate);
    }
}

static void check_node(world *run, uint32_t i)
{
    node *self = &run->nodes[i];
    const roundel_election *election = run->election;
    const uint32_t now = clock_of(run, i), last_round = 2 * election->phases;
    if (self->elector.state != ROUNDEL_ELECTOR_ASLEEP) {
        const int64_t owner_age = (uint32_t)(now - self->elector.owner_born);
        assert_true(owner_age > self->owner_age); /* Fact 1 */
        self->owner_age = owner_age;
    }

    const bool knows = roundel_elector_knows_winner(&self->elector, election, now);
    assert_true(knows == (run->round + 2 >= last_round));
    assert_true(!knows || self->elector.owner_id == ids[run->winner]);
    assert_true(roundel_elector_is_done(&self->elector, election, now) ==
                (run->round == last_round));

    const bool elected = self->candidate.state == ROUNDEL_CANDIDATE_ELECTED; /* Fact 2 */
    assert_true(elected == (i == run->winner && run->round == last_round));
    assert_true(run->round < last_round || self->candidate.state != ROUNDEL_CANDIDATE_STANDING);
}

static void play(world *run)
{
    for (uint32_t i = 0; i < MOST_NODES; i++)
        run->nodes[i].owner_age = -1;
    for (; run->round <= 2 * run->election->phases; run->round++) {
        wake(run);
        exchange_messages(run);
        for (uint32_t i = 0; i < run->election->nodes; i++)
            check_node(run, i);
    }
}

/* The bounds on messages and on candidates (Fact 3) hold in every run, and some run meets each. */
static void search(const roundel_election *election)
{
    odometer choices = {0};
    uint64_t runs = 0, most_messages = 0;
    uint32_t most_reached[ROUNDEL_ELECTION_MAX_PHASES] = {0};
    do {
        world run = {.election = election, .choices = &choices};
        play(&run);
        runs++;
        most_messages = ROUNDEL_MAX(most_messages, run.messages);
        for (uint32_t phase = 0; phase < election->phases; phase++)
            most_reached[phase] = ROUNDEL_MAX(most_reached[phase], run.reached[phase]);
    } while (next_choices(&choices));

    print_message("n = %u, c = %u: %ju runs\n", election->nodes, election->growth, (uintmax_t)runs);
    assert_int_equal(most_messages, roundel_election_max_messages(election, election->nodes));
    for (uint32_t phase = 0; phase < election->phases; phase++)
        assert_int_equal(most_reached[phase], roundel_election_max_candidates(election, phase));
}

TEST(every_run_elects_the_senior_initiator_within_the_bounds)
{
    roundel_error error;
    for (uint32_t nodes = 1; nodes <= most_nodes; nodes++) {
        for (uint32_t growth = 2; growth <= ROUNDEL_MAX(nodes, 2); growth++) {
            roundel_election election;
            assert_ok(roundel_election_init(&election, nodes, growth, &error));
            search(&election);
        }
    }
}

int main(int argc, char **argv)
{
    most_nodes = is_long_run(argc, argv) ? 5 : 4;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_run_elects_the_senior_initiator_within_the_bounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
