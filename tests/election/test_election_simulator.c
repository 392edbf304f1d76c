/* Properties of simulated elections, with and without faults. */
#include "base/array.h"
#include "base/random.h"
#include "election/referee.h"
#include "support/test.h"

static bool long_run;

static roundel_simulator *simulator_of(uint64_t nodes, const roundel_wakeup *wakeups)
{
    roundel_error error;
    roundel_simulator *simulator;
    assert_ok(roundel_simulator_create(nodes, wakeups, &simulator, &error));
    return simulator;
}

static roundel_outcome run(roundel_simulator *simulator, roundel_scenario scenario)
{
    roundel_error error;
    roundel_outcome outcome;
    assert_ok(roundel_simulator_run(simulator, &scenario, NULL, &outcome, &error));
    return outcome;
}

static roundel_outcome run_once(uint64_t nodes, const roundel_wakeup *wakeups,
                                roundel_scenario scenario)
{
    roundel_simulator *simulator = simulator_of(nodes, wakeups);
    const roundel_outcome outcome = run(simulator, scenario);
    roundel_simulator_destroy(simulator);
    return outcome;
}

static roundel_wakeup senior_of(const roundel_wakeup *wakeups, uint32_t nodes)
{
    roundel_wakeup senior = wakeups[nodes - 1];
    for (uint32_t i = 0; i < nodes; i++)
        if (wakeups[i].round < senior.round ||
            (wakeups[i].round == senior.round && wakeups[i].id > senior.id))
            senior = wakeups[i];
    return senior;
}

static void check_facts(const roundel_outcome *outcome, roundel_wakeup senior, uint64_t growth)
{
    const uint64_t nodes = outcome->election.nodes;
    uint32_t phases = 0;
    for (uint64_t power = 1; power < nodes * (growth - 1) + 1; power *= growth)
        phases++;

    assert_true(outcome->elected); /* Fact 2 */
    assert_int_equal(outcome->leader, senior.id);
    assert_int_equal(outcome->first_round, senior.round);
    assert_int_equal(outcome->rounds, 2 * phases);
    assert_int_equal(outcome->informed, nodes);
    assert_int_equal(outcome->phases[phases].candidates, 1);
    assert_true(outcome->messages <=
                roundel_election_max_messages(&outcome->election, (uint32_t)outcome->initiators));

    /* Fact 3. With a growth above 2 the last phase may be too short for the paper's form of it. */
    uint64_t claims_before = 1;
    for (uint32_t phase = 1; phase <= phases; phase++, claims_before *= growth) {
        const uint64_t alive = outcome->phases[phase].candidates;
        assert_true(alive <= roundel_election_max_candidates(&outcome->election, phase));
        assert_true(alive * claims_before <= nodes || (growth > 2 && phase == phases));
    }
}

/* Some nodes never stand, and the others within a few rounds of a far-off one. */
static roundel_wakeup *random_wakeups(roundel_random *random, uint32_t nodes)
{
    roundel_error error;
    roundel_wakeup *wakeups;
    assert_ok(ROUNDEL_ALLOCATE(wakeups, nodes, &error));
    const uint64_t start = roundel_random_below(random, UINT64_C(1) << 50);
    const uint64_t spread = 1 + roundel_random_below(random, 12);
    const uint64_t one_in = 1 + roundel_random_below(random, 8);
    for (uint32_t i = 0; i < nodes; i++) {
        const bool stands = i == 0 || roundel_random_below(random, one_in) == 0;
        wakeups[i] = (roundel_wakeup){i, stands ? start + roundel_random_below(random, spread)
                                                : ROUNDEL_NEVER};
    }
    return wakeups;
}

static void check_random_scenario(roundel_random *random, uint32_t nodes)
{
    const roundel_scenario scenario = {
        .growth = 2 + roundel_random_below(random, nodes < 200 ? nodes : 4),
        .seed = roundel_random_next(random),
        .wake = (roundel_wake)roundel_random_below(random, 3),
        .ports = (roundel_wiring)roundel_random_below(random, 2),
    };
    roundel_wakeup *listed = roundel_random_below(random, 2) ? random_wakeups(random, nodes) : NULL;
    roundel_simulator *simulator = simulator_of(nodes, listed);
    const roundel_outcome outcome = referee_run(simulator, &scenario);
    check_facts(&outcome, senior_of(listed ? listed : roundel_simulator_wakeups(simulator), nodes),
                scenario.growth);

    const roundel_outcome unwatched = run(simulator, scenario);
    assert_memory_equal(unwatched.phases, outcome.phases, sizeof outcome.phases);
    roundel_simulator_destroy(simulator);
    free(listed);
}

TEST(runs_follow_the_figure_and_the_facts)
{
    roundel_random random = {1};
    for (uint32_t pass = 0; pass < (long_run ? 200 : 4); pass++) {
        for (uint32_t nodes = 1; nodes < 10000;
             nodes += 1 + (uint32_t)roundel_random_below(&random, nodes / 4 + 1))
            check_random_scenario(&random, nodes);
        check_random_scenario(&random, 10000);
    }
}

TEST(the_adversary_meets_the_worst_case)
{
    for (uint32_t nodes = 1; nodes <= 300; nodes += long_run || nodes < 60 ? 1 : 60) {
        roundel_simulator *simulator = simulator_of(nodes, NULL);
        for (uint32_t growth = 2; growth <= nodes + 1; growth++) {
            const roundel_outcome outcome = run(
                simulator, (roundel_scenario){.growth = growth, .ports = ROUNDEL_PORTS_ADVERSARY});
            assert_int_equal(outcome.messages,
                             roundel_election_max_messages(&outcome.election, nodes));
        }
        roundel_simulator_destroy(simulator);
    }
}

TEST(a_lone_initiator_costs_two_messages_a_node)
{
    const roundel_outcome outcome =
        run_once(1000, NULL, (roundel_scenario){.growth = 2, .wake = ROUNDEL_WAKE_ONE});
    assert_int_equal(outcome.initiators, 1);
    assert_int_equal(outcome.messages, 2000);
    assert_int_equal(outcome.bits, 2000 + 1000 * (10 + 4));
}

TEST(a_dead_node_or_total_loss_leaves_no_leader)
{
    for (uint64_t seed = 0; seed < 50; seed++) {
        roundel_outcome outcome =
            run_once(100, NULL, (roundel_scenario){.growth = 2, .seed = seed, .crashes = 1});
        assert_false(outcome.elected);
        assert_int_equal(outcome.initiators, 99);
        assert_int_equal(outcome.informed, 0);

        outcome = run_once(100, NULL, (roundel_scenario){.growth = 2, .seed = seed, .drop = 1});
        assert_false(outcome.elected);
        assert_int_equal(outcome.lost, 100);
        assert_int_equal(outcome.rounds, 1);
    }
    const roundel_scenario too_late = {.growth = 2, .crashes = 100, .crash_after = 15};
    assert_true(run_once(100, NULL, too_late).elected);
}

TEST(messages_are_dropped_at_the_given_rate)
{
    const roundel_outcome outcome =
        run_once(100000, NULL, (roundel_scenario){.growth = 2, .drop = 0.1});
    assert_in_range(1000 * outcome.lost / outcome.messages, 97, 103);
}

static void count_leaders(void *context, const roundel_event *event)
{
    *(int *)context += event->kind == ROUNDEL_EVENT_ELECTED;
}

TEST(loss_and_crashes_never_make_two_leaders)
{
    roundel_error error;
    int elected = 0;
    for (uint64_t seed = 0; seed < 5000; seed++) {
        roundel_simulator *simulator = simulator_of(2 + seed % 7, NULL);
        const roundel_scenario scenario = {.growth = 2 + seed % 2,
                                           .seed = seed,
                                           .wake = (roundel_wake)(seed % 3),
                                           .ports = (roundel_wiring)(seed / 2 % 2),
                                           .drop = 0.1,
                                           .crashes = seed % 5 == 0,
                                           .crash_after = seed % 11};
        int leaders = 0;
        const roundel_observer observer = {.event = count_leaders, .context = &leaders};
        roundel_outcome outcome;
        assert_ok(roundel_simulator_run(simulator, &scenario, &observer, &outcome, &error));
        assert_int_equal(leaders, outcome.elected);
        elected += leaders;
        roundel_simulator_destroy(simulator);
    }
    assert_in_range(elected, 1000, 4000);
}

/* These would take years if idle rounds were played. */
TEST(idle_rounds_are_skipped)
{
    const uint64_t far = ROUNDEL_SIMULATOR_MAX_ROUND;
    const roundel_wakeup wakeups[] = {{UINT64_MAX, far}, {0, far / 2}, {7, ROUNDEL_NEVER}};
    roundel_outcome outcome = run_once(3, wakeups, (roundel_scenario){.growth = 2});
    assert_int_equal(outcome.leader, 0);
    assert_int_equal(outcome.first_round, far / 2);

    outcome = run_once(3, wakeups, (roundel_scenario){.growth = 2, .drop = 1});
    assert_int_equal(outcome.initiators, 2);
    assert_int_equal(outcome.rounds, far / 2 + 1);
}

TEST(bad_networks_are_refused)
{
    roundel_error error;
    roundel_simulator *made;
    const roundel_wakeup repeated[] = {{5, 0}, {6, 1}, {5, ROUNDEL_NEVER}};
    const roundel_wakeup late[] = {{1, ROUNDEL_NEVER - 1}};
    assert_fails(roundel_simulator_create(3, repeated, &made, &error), ROUNDEL_BAD_INPUT,
                 "entry 2: id 5 is repeated from entry 0");
    assert_fails(roundel_simulator_create(1, repeated + 2, &made, &error), ROUNDEL_BAD_INPUT,
                 "no initiator");
    assert_fails(roundel_simulator_create(1, late, &made, &error), ROUNDEL_TOO_LARGE, "limit");
    assert_fails(roundel_simulator_create(0, NULL, &made, &error), ROUNDEL_BAD_INPUT, "1 node");
    assert_fails(roundel_simulator_create(ROUNDEL_SIMULATOR_MAX_NODES + 1, NULL, &made, &error),
                 ROUNDEL_TOO_LARGE, "limit");
}

int main(int argc, char **argv)
{
    long_run = is_long_run(argc, argv);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(runs_follow_the_figure_and_the_facts),
        cmocka_unit_test(the_adversary_meets_the_worst_case),
        cmocka_unit_test(a_lone_initiator_costs_two_messages_a_node),
        cmocka_unit_test(a_dead_node_or_total_loss_leaves_no_leader),
        cmocka_unit_test(messages_are_dropped_at_the_given_rate),
        cmocka_unit_test(loss_and_crashes_never_make_two_leaders),
        cmocka_unit_test(idle_rounds_are_skipped),
        cmocka_unit_test(bad_networks_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
