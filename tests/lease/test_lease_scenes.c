/* One kind of trouble at a time, in simulated time, with the outcome that it must have. */
#include "base/array.h"
#include "lease/world.h"
#include "support/test.h"

#define LEASE ROUNDEL_SECOND
#define FAILOVER (LEASE + LEASE / 10)

enum {
    SEEDS = 20
};

/* Member 0 holds the lease. */
static world *settled(uint64_t seed, unsigned members)
{
    world *w = world_create(seed, members, LEASE);
    world_start_all(w);
    world_run(w, 2 * LEASE + world_up_to(w, LEASE));
    assert_int_equal(world_holder(w), 0);
    return w;
}

static void conclude(world *w, int holder, unsigned jobs)
{
    assert_string_equal(w->breach ? w->breach : "", "");
    assert_int_equal(world_holder(w), holder);
    assert_int_equal(w->jobs, jobs);
    world_destroy(w);
}

static void cut_all(world *w, unsigned host, bool out, bool in)
{
    for (unsigned peer = 0; peer < w->members; peer++) {
        *world_cut(w, host, peer) = out;
        *world_cut(w, peer, host) = in;
    }
}

TEST(priority_orders_candidates_but_displaces_no_holder)
{
    static const uint16_t priorities[] = {1, 9, 3, 7, 5, 0, 2};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        world *w = world_create(seed, ROUNDEL_LENGTH(priorities), LEASE);
        for (unsigned i = 0; i < w->members; i++)
            w->hosts[i].config.priority = priorities[i];
        w->hosts[1].config.witness = true;
        world_start_all(w);
        world_run(w, FAILOVER);
        assert_int_equal(world_holder(w), 3);
        world_crash(w, 3);
        world_run(w, FAILOVER);
        assert_int_equal(world_holder(w), 4);
        world_start(w, 3);
        world_run(w, 5 * LEASE);
        assert_int_equal(world_holder(w), 4);
        world_shut_down(w, 4);
        world_run(w, LEASE / 100);
        conclude(w, 3, 3);
    }
}

TEST(a_holder_that_goes_deaf_mute_or_still_is_replaced_in_time)
{
    for (uint64_t seed = 0; seed < 8 * SEEDS; seed++) {
        world *w = settled(seed, (unsigned)(3 + seed / 4 % 3));
        cut_all(w, 0, seed & 1, seed & 2);
        if (seed % 4 == 0)
            w->hosts[0].paused_until = w->now + 3 * LEASE;
        /* A deaf holder's requests stay fresh a little longer. Its release makes up for that, if it
         * sees its job die. */
        const bool lingers = seed % 4 == 2 && w->job.ending == ENDS_BY_FUSE;
        world_run(w, FAILOVER + (lingers ? roundel_share(LEASE, ROUNDEL_SPAN_FRESH) : 0));
        assert_int_equal(world_holder(w), 1);
        world_run(w, 5 * LEASE);
        cut_all(w, 0, false, false);
        world_run(w, 5 * LEASE);
        conclude(w, 1, 2);
    }
}

TEST(a_deaf_host_of_top_priority_blocks_nobody)
{
    world *w = world_create(1, 5, LEASE);
    w->hosts[2].config.priority = 9;
    cut_all(w, 2, false, true);
    world_start_all(w);
    world_run(w, FAILOVER);
    assert_int_equal(world_holder(w), 0);
    world_crash(w, 0);
    world_run(w, FAILOVER);
    conclude(w, 1, 2);
}

TEST(a_flapping_or_one_way_link_moves_nothing)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        world *w = settled(seed, 3);
        for (int flap = 0; flap < 40; flap++) {
            *world_cut(w, 0, 1) = world_below(w, 2);
            *world_cut(w, 1, 0) = world_below(w, 2);
            world_run(w, world_up_to(w, 2 * LEASE));
        }
        conclude(w, 0, 1);
    }
}

TEST(a_holder_outlives_full_disks_and_its_voters_restarts)
{
    world *w = settled(1, 3);
    for (unsigned i = 0; i < 3; i++)
        w->hosts[i].disk_full = true;
    world_end_job(w, true);
    for (unsigned i = 0; i <= 2; i += 2) {
        world_run(w, 2 * LEASE);
        world_start(w, i);
    }
    world_run(w, 5 * LEASE);
    conclude(w, 1, 2);
}

TEST(replays_keep_no_dead_holder_alive)
{
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        world *w = settled(seed, 3);
        world_start(w, 2);
        world_run(w, 2 * LEASE);
        world_crash(w, 0);
        for (int replay = 0; replay < 1100; replay++) {
            world_replay(w);
            world_run(w, FAILOVER / 1100);
        }
        conclude(w, 1, 2);
    }
}

TEST(a_job_that_keeps_failing_is_not_started_in_a_loop)
{
    world *w = settled(1, 3);
    for (int step = 0; step < 6000; step++) {
        world_end_job(w, true);
        world_run(w, LEASE / 100);
    }
    assert_null(w->breach);
    assert_in_range(w->jobs, 3 * 6, 3 * 8); /* rests of 1, 2, 4, 8, 16, 16... leases in 60 */
    world_destroy(w);
}

/* Two hosts have the address of member 2, the best candidate. Member 1 reaches the second. */
static world *twinned(uint64_t seed)
{
    world *w = world_create(seed, 3, LEASE);
    w->hosts[2].config.priority = w->hosts[3].config.priority = 9;
    w->hosts[1].config.witness = seed % 2;
    world_start_all(w);
    return w;
}

TEST(a_twin_of_the_holder_gets_no_second_lease)
{
    for (uint64_t seed = 0; seed < 16 * SEEDS; seed++) {
        world *w = twinned(seed);
        world_run(w, 2 * LEASE + world_up_to(w, LEASE));
        w->hosts[1].reaches_twin = true;
        world_run(w, world_up_to(w, 2 * LEASE));
        if (seed & 2)
            w->hosts[3].config.saved = w->hosts[2].config.saved; /* a cloned disk */
        world_start(w, 3);
        world_run(w, world_up_to(w, 3 * LEASE));
        if (seed & 4)
            world_start(w, 1);
        world_run(w, 20 * LEASE);
        assert_true(w->news[ROUNDEL_NEWS_TWINS] > 0);
        conclude(w, 2, 1);
    }
}

TEST(twins_that_start_together_do_not_both_run)
{
    for (uint64_t seed = 0; seed < 16 * SEEDS; seed++) {
        world *w = twinned(seed);
        w->hosts[1].reaches_twin = true;
        world_run(w, world_up_to(w, LEASE >> seed / 2 % 12));
        world_start(w, 3);
        world_run(w, 20 * LEASE);
        assert_true(w->news[ROUNDEL_NEWS_TWINS] > 0);
        assert_string_equal(w->breach ? w->breach : "", "");
        world_destroy(w);
    }
}

static uint64_t take_count(world *w)
{
    const uint64_t count = w->sent[ROUNDEL_CLAIM] + w->sent[ROUNDEL_ACK] + w->sent[ROUNDEL_HELLO];
    memset(w->sent, 0, sizeof w->sent);
    return count;
}

/* The count takes in the handshakes and refusals, which the paper does not have. */
TEST(hundreds_stand_at_once_within_the_papers_bound)
{
    static const struct {
        unsigned members, bound; /* 3 n log2 n */
    } sizes[] = {{64, 1152}, {200, 4586}, {1000, 29897}};
    for (uint64_t run = 0; run < 2 * ROUNDEL_LENGTH(sizes); run++) {
        world *w = world_create(run, sizes[run / 2].members, LEASE);
        for (unsigned i = 0; i < w->members && run % 2; i++)
            w->hosts[i].config.priority = (uint16_t)world_below(w, ROUNDEL_MOST_PRIORITY);
        world_start_all(w);
        for (unsigned jobs = 1; jobs <= 2; jobs++) {
            world_run(w, FAILOVER);
            assert_int_equal(w->jobs, jobs);
            assert_int_equal(w->sent[ROUNDEL_RELEASE], 0); /* so no vote was split */
            assert_in_range(take_count(w), w->members, sizes[run / 2].bound);
            world_crash(w, (unsigned)world_holder(w));
        }
        conclude(w, -1, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(priority_orders_candidates_but_displaces_no_holder),
        cmocka_unit_test(a_holder_that_goes_deaf_mute_or_still_is_replaced_in_time),
        cmocka_unit_test(a_deaf_host_of_top_priority_blocks_nobody),
        cmocka_unit_test(a_flapping_or_one_way_link_moves_nothing),
        cmocka_unit_test(a_holder_outlives_full_disks_and_its_voters_restarts),
        cmocka_unit_test(replays_keep_no_dead_holder_alive),
        cmocka_unit_test(a_job_that_keeps_failing_is_not_started_in_a_loop),
        cmocka_unit_test(a_twin_of_the_holder_gets_no_second_lease),
        cmocka_unit_test(twins_that_start_together_do_not_both_run),
        cmocka_unit_test(hundreds_stand_at_once_within_the_papers_bound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
