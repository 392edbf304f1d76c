/* The state machine and its bounds, one rule at a time. */
#include "base/array.h"
#include "support/test.h"

#include <roundel/election.h>

static roundel_election election_of(uint64_t nodes, uint64_t growth)
{
    roundel_error error;
    roundel_election election;
    assert_ok(roundel_election_init(&election, nodes, growth, &error));
    return election;
}

static uint64_t worst_case(uint32_t nodes, uint64_t growth)
{
    const roundel_election election = election_of(nodes, growth);
    return roundel_election_max_messages(&election, nodes);
}

TEST(phases_are_exact_at_the_powers)
{
    for (uint32_t bits = 1; bits < 30; bits++) {
        assert_int_equal(election_of((1U << bits) - 1, 2).phases, bits);
        assert_int_equal(election_of(1U << bits, 2).phases, bits + 1);
    }
    assert_int_equal(election_of(111111111, 10).phases, 9);
    assert_int_equal(election_of(111111112, 10).phases, 10);
    assert_int_equal(election_of(ROUNDEL_ELECTION_MAX_NODES, 2).phases,
                     ROUNDEL_ELECTION_MAX_PHASES);
    assert_int_equal(election_of(ROUNDEL_ELECTION_MAX_NODES, UINT64_MAX).phases, 2);
}

TEST(worst_cases_are_the_known_ones)
{
    static const uint64_t small[] = {2, 7, 14, 21, 30, 38, 50, 58};
    for (uint32_t i = 0; i < ROUNDEL_LENGTH(small); i++)
        assert_int_equal(worst_case(i + 1, 2), small[i]);
    assert_int_equal(worst_case(1000, 2), 26137);
    assert_int_equal(worst_case(1000000, 2), 56139611);

    const roundel_election election = election_of(1000, 7);
    assert_int_equal(roundel_election_max_messages(&election, 1), 2000);
}

TEST(bad_settings_are_refused)
{
    roundel_error error;
    roundel_election election;
    assert_fails(roundel_election_init(&election, 0, 2, &error), ROUNDEL_BAD_INPUT, "at least 1");
    assert_fails(roundel_election_init(&election, 5, 1, &error), ROUNDEL_BAD_INPUT, "growth");
    assert_fails(roundel_election_init(&election, UINT64_C(1) << 32 | 5, 2, &error),
                 ROUNDEL_TOO_LARGE, "limit");
}

TEST(an_elector_answers_the_largest_claim_in_any_order)
{
    static const roundel_claim rising[] = {
        {.age = 0, .id = UINT64_MAX}, {.age = 2, .id = 0}, {.age = 2, .id = 1}};
    static const uint32_t orders[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 0, 2},
                                         {1, 2, 0}, {2, 0, 1}, {2, 1, 0}};
    for (size_t i = 0; i < ROUNDEL_LENGTH(orders); i++) {
        roundel_elector elector = {0};
        for (size_t k = 0; k < 3; k++)
            roundel_elector_receive(&elector, 7, rising[orders[i][k]], orders[i][k]);
        uint32_t port = 0;
        assert_true(roundel_elector_acknowledge(&elector, &port));
        assert_int_equal(port, 2);
        assert_false(roundel_elector_acknowledge(&elector, &port));
    }
}

TEST(an_owner_ages_with_the_rounds)
{
    roundel_elector elector = {0};
    const uint32_t start = UINT32_MAX;
    assert_true(roundel_elector_receive(&elector, start, (roundel_claim){.age = 0, .id = 5}, 0));
    assert_false(roundel_elector_wake(&elector, start + 1));
    assert_false(
        roundel_elector_receive(&elector, start + 2, (roundel_claim){.age = 0, .id = 9}, 1));
    assert_false(
        roundel_elector_receive(&elector, start + 2, (roundel_claim){.age = 2, .id = 5}, 1));
    assert_true(
        roundel_elector_receive(&elector, start + 2, (roundel_claim){.age = 2, .id = 6}, 1));
}

TEST(a_missing_acknowledgement_eliminates_and_a_spare_one_is_not_saved_up)
{
    const roundel_election election = election_of(3, 2);
    roundel_candidate candidate;
    roundel_candidate_wake(&candidate, 0);
    static const uint32_t ports[] = {1, 0, 2, 0};
    static const uint32_t acknowledgements[] = {0, 2, 0, 1};
    for (size_t age = 0; age < 4; age++) {
        assert_int_equal(candidate.state, ROUNDEL_CANDIDATE_STANDING);
        assert_int_equal(roundel_candidate_begin_round(&candidate, &election).ports, ports[age]);
        for (uint32_t i = 0; i < acknowledgements[age]; i++)
            roundel_candidate_receive(&candidate);
        roundel_candidate_end_round(&candidate);
    }
    assert_int_equal(roundel_candidate_begin_round(&candidate, &election).ports, 0);
    assert_int_equal(candidate.state, ROUNDEL_CANDIDATE_ELIMINATED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(phases_are_exact_at_the_powers),
        cmocka_unit_test(worst_cases_are_the_known_ones),
        cmocka_unit_test(bad_settings_are_refused),
        cmocka_unit_test(an_elector_answers_the_largest_claim_in_any_order),
        cmocka_unit_test(an_owner_ages_with_the_rounds),
        cmocka_unit_test(a_missing_acknowledgement_eliminates_and_a_spare_one_is_not_saved_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
