/* The voter, the tally and the wire format, each by itself. */
#include "base/random.h"
#include "lease/tally.h"
#include "lease/voter.h"
#include "lease/wire.h"
#include "support/test.h"

#define LEASE 1000

static const roundel_tenure first = {0, 7, 11}, second = {1, 8, 12};

static roundel_voter settled_voter(void)
{
    roundel_voter voter;
    roundel_voter_start(&voter, 0, LEASE, (roundel_record){10, LEASE});
    voter.saved.ceiling = 20;
    return voter;
}

TEST(a_grant_excludes_others_until_it_runs_out)
{
    roundel_voter voter = settled_voter();
    const roundel_tenure reborn = {first.member, first.incarnation + 1, 12};
    assert_int_equal(roundel_voter_vote(&voter, LEASE, first, false), ROUNDEL_YES);
    assert_int_equal(roundel_voter_vote(&voter, 2 * LEASE - 1, second, false), ROUNDEL_BUSY);
    assert_int_equal(roundel_voter_vote(&voter, 2 * LEASE - 1, second, true), ROUNDEL_BUSY);
    assert_int_equal(roundel_voter_vote(&voter, 2 * LEASE - 1, reborn, false), ROUNDEL_BUSY);
    assert_int_equal(roundel_voter_vote(&voter, 2 * LEASE, second, false), ROUNDEL_YES);
    assert_int_equal(roundel_voter_vote(&voter, 3 * LEASE, reborn, false), ROUNDEL_OUTRANKED);
}

TEST(late_messages_do_not_touch_a_newer_grant)
{
    roundel_voter voter = settled_voter();
    const roundel_tenure next = {first.member, first.incarnation, first.fence + 1};
    assert_int_equal(roundel_voter_vote(&voter, LEASE, next, false), ROUNDEL_YES);
    assert_int_equal(roundel_voter_vote(&voter, LEASE, first, true), ROUNDEL_OUTRANKED);
    roundel_voter_release(&voter, first);
    assert_int_equal(roundel_voter_free_at(&voter), 2 * LEASE);
    roundel_voter_release(&voter, next);
    assert_int_equal(roundel_voter_free_at(&voter), LEASE);
}

TEST(a_restart_waits_out_the_longer_lease)
{
    roundel_voter voter;
    roundel_record record;
    roundel_voter_start(&voter, 0, LEASE, (roundel_record){10, 5 * LEASE});
    assert_int_equal(roundel_voter_vote(&voter, 5 * LEASE - 1, first, true), ROUNDEL_BUSY);
    assert_true(roundel_voter_wants_saving(&voter, 5 * LEASE - 1, 10, &record));
    assert_int_equal(record.lease, 5 * LEASE);
    assert_true(roundel_voter_wants_saving(&voter, 5 * LEASE, 10, &record));
    assert_int_equal(record.lease, LEASE);
}

TEST(nothing_is_granted_beyond_the_disk)
{
    roundel_voter voter;
    roundel_voter_start(&voter, 0, LEASE, (roundel_record){10, LEASE / 2});
    assert_int_equal(roundel_voter_vote(&voter, LEASE, first, true), ROUNDEL_UNSAVED);
    voter.saved.lease = LEASE;
    assert_int_equal(roundel_voter_vote(&voter, LEASE, (roundel_tenure){0, 7, 10}, false),
                     ROUNDEL_OUTRANKED);
    assert_int_equal(roundel_voter_vote(&voter, LEASE, first, false), ROUNDEL_UNSAVED);
    assert_int_equal(roundel_voter_vote(&voter, LEASE, first, true), ROUNDEL_YES);
}

static roundel_time latest_with_majority(const roundel_time *dates, unsigned members)
{
    roundel_time latest = ROUNDEL_NO_GRANT;
    for (unsigned i = 0; i < members; i++) {
        unsigned reached = 0;
        for (unsigned j = 0; j < members; j++)
            reached += dates[j] >= dates[i];
        if (2 * reached > members && dates[i] > latest)
            latest = dates[i];
    }
    return latest;
}

TEST(the_tally_agrees_with_a_recount)
{
    roundel_random random = {1};
    for (uint16_t members = 1; members <= 9; members++) {
        roundel_time asked[9], dates[9];
        roundel_tally tally = {.members = members, .asked = asked};
        roundel_tally_clear(&tally);
        memcpy(dates, asked, members * sizeof *dates);
        for (int step = 0; step < 2000; step++) {
            const uint16_t voter = (uint16_t)roundel_random_below(&random, members);
            const roundel_time date = step / 8 + (roundel_time)roundel_random_below(&random, 6);
            const roundel_time before = tally.since;
            dates[voter] = date > dates[voter] ? date : dates[voter];
            const bool moved = roundel_tally_add(&tally, voter, date);
            assert_int_equal(tally.since, latest_with_majority(dates, members));
            assert_int_equal(moved, tally.since != before);
        }
    }
}

static const roundel_group group = {{1, 2, 3}, {0x1112131415161718, 5, 0x2122232425}};
static const roundel_message sample = {ROUNDEL_VOTE, ROUNDEL_BUSY, 2,    3,    4,    0x105, 0x31,
                                       0x32,         0x33,         0x34, 0x35, 0x36, 0x37,  0x38};

static roundel_wire_result decode(const roundel_group *as, const uint8_t *datagram, size_t size)
{
    roundel_message message;
    roundel_settings settings;
    return roundel_wire_decode(as, datagram, size, &message, &settings);
}

TEST(the_layout_is_the_documented_one)
{
    static const char expected[] = "RND\1\6\1\0\2\0\3\0\4\1\5\0\5"
                                   "\x11\x12\x13\x14\x15\x16\x17\x18\0\0\0\x21\x22\x23\x24\x25"
                                   "\0\0\0\0\0\0\0\x31\0\0\0\0\0\0\0\x32\0\0\0\0\0\0\0\x33"
                                   "\0\0\0\0\0\0\0\x34\0\0\0\0\0\0\0\x35\0\0\0\0\0\0\0\x36"
                                   "\0\0\0\0\0\0\0\x37\0\0\0\0\0\0\0\x38";
    uint8_t datagram[ROUNDEL_DATAGRAM_SIZE];
    roundel_wire_encode(&group, &sample, datagram);
    assert_int_equal(sizeof expected - 1, ROUNDEL_BODY_SIZE);
    assert_memory_equal(datagram, expected, ROUNDEL_BODY_SIZE);
    assert_int_equal(decode(&group, datagram, sizeof datagram), ROUNDEL_WIRE_OK);
}

TEST(any_change_to_a_datagram_is_refused)
{
    uint8_t datagram[ROUNDEL_DATAGRAM_SIZE + 1] = {0};
    roundel_wire_encode(&group, &sample, datagram);
    for (size_t size = 0; size <= sizeof datagram; size++)
        assert_int_equal(decode(&group, datagram, size) == ROUNDEL_WIRE_OK,
                         size == ROUNDEL_DATAGRAM_SIZE);
    for (size_t bit = 0; bit < 8 * ROUNDEL_DATAGRAM_SIZE; bit++) {
        datagram[bit / 8] ^= (uint8_t)(1 << bit % 8);
        assert_in_range(decode(&group, datagram, ROUNDEL_DATAGRAM_SIZE), ROUNDEL_WIRE_NOISE,
                        ROUNDEL_WIRE_OTHER_KEY);
        datagram[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
}

TEST(other_settings_are_told_apart)
{
    uint8_t datagram[ROUNDEL_DATAGRAM_SIZE];
    roundel_wire_encode(&group, &sample, datagram);
    roundel_group other = group;
    other.settings.lease++;
    assert_int_equal(decode(&other, datagram, sizeof datagram), ROUNDEL_WIRE_OTHER_LEASE);
    other.settings.digest++;
    assert_int_equal(decode(&other, datagram, sizeof datagram), ROUNDEL_WIRE_OTHER_PEERS);
    other.key[ROUNDEL_KEY_SIZE - 1]++;
    assert_int_equal(decode(&other, datagram, sizeof datagram), ROUNDEL_WIRE_OTHER_KEY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grant_excludes_others_until_it_runs_out),
        cmocka_unit_test(late_messages_do_not_touch_a_newer_grant),
        cmocka_unit_test(a_restart_waits_out_the_longer_lease),
        cmocka_unit_test(nothing_is_granted_beyond_the_disk),
        cmocka_unit_test(the_tally_agrees_with_a_recount),
        cmocka_unit_test(the_layout_is_the_documented_one),
        cmocka_unit_test(any_change_to_a_datagram_is_refused),
        cmocka_unit_test(other_settings_are_told_apart),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
