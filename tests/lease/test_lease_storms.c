/* Seeded storms of faults against the real protocol code.
 * Usage: test_lease_storms [long | FIRST_SEED COUNT]; a count of 1 prints the messages. */
#include "base/arithmetic.h"
#include "lease/tally.h"
#include "lease/world.h"
#include "support/test.h"

#include <inttypes.h>
#include <stdlib.h>

#define LEASE ROUNDEL_SECOND

/* Ways to break the assumptions of the promise, to show that the checks can fail. */
typedef enum {
    FAIR,
    WILD_CLOCKS,
    LYING_DISKS
} foul;

static uint64_t first_seed = 1, seeds = 4000;

static world *make_group(uint64_t seed, foul play)
{
    static const unsigned sizes[] = {1, 2, 3, 3, 3, 3, 3, 3, 3, 3, 4, 4, 5, 5, 5, 7};
    world *w = world_create(seed, sizes[seed % 16], LEASE);
    const roundel_time drift = play == WILD_CLOCKS ? 5 * WORLD_MOST_DRIFT : WORLD_MOST_DRIFT;
    w->traced = seeds == 1 && play == FAIR;
    const unsigned candidate = world_below(w, w->members);
    for (unsigned i = 0; i < w->members; i++) {
        w->hosts[i].drift = drift * ((roundel_time)world_below(w, 3) - 1);
        w->hosts[i].config.priority = (uint16_t)world_below(w, 3);
        w->hosts[i].config.witness = i != candidate && world_below(w, 6) == 0;
    }
    world_start_all(w);
    return w;
}

static void heal_links(world *w)
{
    memset(w->cut, 0, (w->members + 1) * (w->members + 1));
}

static void cut_links(world *w, unsigned host)
{
    const unsigned kind = world_below(w, 5), side = world_below(w, 1U << w->members);
    for (unsigned from = 0; from < w->members; from++) {
        for (unsigned to = 0; to < w->members; to++) {
            const bool cuts[] = {(side >> from ^ side >> to) & 1, from == host, to == host,
                                 from == host || to == host, kind == 4 && world_below(w, 3) == 0};
            *world_cut(w, from, to) |= cuts[kind];
        }
    }
}

static void change_weather(world *w)
{
    w->loss = world_below(w, 2) * world_below(w, 50);
    w->duplication = world_below(w, 30);
    w->lateness = world_below(w, 2) * world_below(w, 60);
    w->long_delay = world_up_to(w, world_below(w, 2) ? 2 * LEASE : LEASE / 3);
    w->write_time = world_up_to(w, world_below(w, 4) ? LEASE / 100 : LEASE);
}

static void restart(world *w, unsigned host, foul play)
{
    if (play == LYING_DISKS)
        w->hosts[host].config.saved.ceiling = 0;
    world_start(w, host);
}

static void restart_some(world *w, bool all, foul play)
{
    for (unsigned i = 0; i < w->members; i++)
        if (all || !w->hosts[i].member || w->hosts[i].lease != w->hosts[i].config.lease)
            restart(w, i, play);
}

static void change_lease(world *w)
{
    const roundel_time lease = LEASE >> world_below(w, 3);
    for (unsigned i = 0; i < w->members; i++)
        w->hosts[i].config.lease = lease;
}

static void strike(world *w, foul play)
{
    const int holder = world_holder(w);
    const unsigned host =
        holder >= 0 && world_below(w, 2) ? (unsigned)holder : world_below(w, w->members);
    const unsigned dice = world_below(w, 100);
    if (dice < 8)
        world_crash(w, host);
    else if (dice < 16)
        restart(w, host, play);
    else if (dice < 21)
        world_shut_down(w, host);
    else if (dice < 38)
        restart_some(w, dice < 23, play);
    else if (dice < 45)
        w->hosts[host].paused_until = w->now + world_up_to(w, 2 * LEASE);
    else if (dice < 57)
        cut_links(w, host);
    else if (dice < 75)
        heal_links(w);
    else if (dice < 85)
        change_weather(w);
    else if (dice < 95)
        world_end_job(w, dice < 92);
    else if (dice < 98)
        w->hosts[host].disk_full ^= true;
    else
        change_lease(w);
}

/* An attacker goes on replaying old messages, in calm times too. */
static void pass(world *w, roundel_time duration)
{
    for (int i = 0; i < 4; i++) {
        world_replay(w);
        world_run(w, duration / 4);
    }
}

static unsigned count_up(const world *w)
{
    unsigned up = 0;
    for (unsigned i = 0; i < w->members; i++)
        up += w->hosts[i].member != NULL;
    return up;
}

/* Ends all faults, except that a minority may stay down for good. */
static void calm(world *w, foul play)
{
    heal_links(w);
    w->loss = w->duplication = w->lateness = 0;
    w->delay = w->write_time = w->hosts[0].config.lease / 2000;
    pass(w, 2 * LEASE); /* pauses end, and late messages arrive */
    restart_some(w, false, play);
    for (unsigned i = 0; i < w->members; i++)
        w->hosts[i].disk_full = false;
    unsigned spared = 0;
    while (w->hosts[spared].config.witness)
        spared++;
    for (unsigned i = 0; i < w->members; i++)
        if (i != spared && count_up(w) > roundel_majority(w->members) && world_below(w, 4) == 0)
            world_crash(w, i);
}

static bool has_candidate(const world *w)
{
    for (unsigned i = 0; i < w->members; i++)
        if (w->hosts[i].member && world_report(w, i).rank > 0)
            return true;
    return false;
}

static const char *check_recovery(world *w)
{
    const roundel_time lease = w->hosts[0].config.lease;
    pass(w, LEASE); /* the longest grant runs out */
    for (int rest = 0; rest < 17 && !has_candidate(w); rest++)
        pass(w, lease);
    pass(w, 5 * lease / 2); /* a replay that passes for a twin can cost one ballot */
    const int holder = world_holder(w);
    const unsigned jobs = w->jobs;
    if (holder < 0)
        return "no holder soon after the faults";
    pass(w, lease + world_up_to(w, lease / 4));
    if (w->jobs != jobs || world_holder(w) != holder)
        return "a healthy holder was displaced";

    world_crash(w, (unsigned)holder);
    if (count_up(w) < roundel_majority(w->members) || !has_candidate(w))
        return NULL;
    pass(w, lease + lease / 10);
    return world_holder(w) < 0 ? "no successor within the lease plus 10%" : NULL;
}

static const char *storm(uint64_t seed, foul play, uint64_t *jobs)
{
    world *w = make_group(seed, play);
    pass(w, world_up_to(w, 3 * LEASE / 2));
    const roundel_time gap = LEASE >> world_below(w, 3);
    for (int faults = 0; faults < 24; faults++) {
        strike(w, play);
        pass(w, world_up_to(w, gap));
    }
    calm(w, play);
    const char *failure = check_recovery(w);
    failure = w->breach ? w->breach : failure;
    *jobs += w->jobs;
    world_destroy(w);
    return failure;
}

TEST(keeps_the_promise_through_storms)
{
    uint64_t jobs = 0, failures = 0;
    for (uint64_t seed = first_seed; seed < first_seed + seeds; seed++) {
        const char *failure = storm(seed, FAIR, &jobs);
        if (failure && failures++ < 10)
            print_error("seed %" PRIu64 ": %s\n", seed, failure);
    }
    print_message("%" PRIu64 " storms, %" PRIu64 " tenures\n", seeds, jobs);
    assert_int_equal(failures, 0);
}

static void assert_caught(foul play, const char *expected)
{
    uint64_t jobs = 0;
    for (uint64_t seed = 1; seed <= 100000; seed++) {
        const char *failure = storm(seed, play, &jobs);
        if (failure && strcmp(failure, expected) == 0)
            return;
    }
    fail_msg("no storm found: %s", expected);
}

TEST(catches_broken_assumptions)
{
    assert_caught(WILD_CLOCKS, "two jobs at once");
    assert_caught(LYING_DISKS, "the fencing number did not rise");
}

int main(int argc, char **argv)
{
    if (is_long_run(argc, argv))
        seeds = 1000000;
    if (argc == 3) {
        first_seed = strtoull(argv[1], NULL, 10);
        seeds = strtoull(argv[2], NULL, 10);
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keeps_the_promise_through_storms),
        cmocka_unit_test(catches_broken_assumptions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
