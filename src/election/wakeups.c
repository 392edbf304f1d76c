/* Who stands when: checking a given list, or making one up. */
#include "base/error.h"
#include "election/network.h"
#include "election/shuffle.h"

#include <inttypes.h>
#include <string.h>

enum {
    DIGIT_BITS = 11,
    DIGITS = 1 << DIGIT_BITS
};

_Static_assert(sizeof(roundel_elector) >= sizeof(roundel_wakeup),
               "the electors' room is the spare");

/* Falling ids, or rising rounds. */
static uint64_t key_of(roundel_wakeup wakeup, bool by_id)
{
    return by_id ? ~wakeup.id : wakeup.round;
}

/* A radix sort, which is stable, needs no memory but `spare`, and is several times as fast as qsort
 * on millions. It skips the digits in which all keys agree. */
static void sort(roundel_wakeup *wakeups, roundel_wakeup *spare, uint32_t count, bool by_id)
{
    uint64_t differing = 0;
    for (uint32_t i = 1; i < count; i++)
        differing |= key_of(wakeups[i], by_id) ^ key_of(wakeups[0], by_id);
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((differing >> shift) % DIGITS == 0)
            continue;
        uint32_t next[DIGITS + 1] = {0};
        for (uint32_t i = 0; i < count; i++)
            next[(key_of(wakeups[i], by_id) >> shift) % DIGITS + 1]++;
        for (unsigned digit = 1; digit < DIGITS; digit++)
            next[digit] += next[digit - 1];
        for (uint32_t i = 0; i < count; i++)
            spare[next[(key_of(wakeups[i], by_id) >> shift) % DIGITS]++] = wakeups[i];
        memcpy(wakeups, spare, count * sizeof *wakeups);
    }
}

static const char *place_name(const uint32_t *lines)
{
    return lines ? "line" : "entry";
}

static uint32_t place(const uint32_t *lines, uint32_t entry)
{
    return lines ? lines[entry] : entry;
}

static roundel_status fail_repeated(const roundel_wakeup *wakeups, const uint32_t *lines,
                                    uint64_t id, roundel_error *error)
{
    uint32_t first = 0;
    while (wakeups[first].id != id)
        first++;
    uint32_t second = first + 1;
    while (wakeups[second].id != id)
        second++;
    return roundel_fail(
        error, ROUNDEL_BAD_INPUT, "%s %" PRIu32 ": id %" PRIu64 " is repeated from %s %" PRIu32,
        place_name(lines), place(lines, second), id, place_name(lines), place(lines, first));
}

roundel_status roundel_wakeups_copy(roundel_simulator *simulator, const roundel_wakeup *wakeups,
                                    const uint32_t *lines, roundel_error *error)
{
    const uint32_t nodes = simulator->nodes;
    for (uint32_t i = 0; i < nodes; i++) {
        if (wakeups[i].round == ROUNDEL_NEVER)
            continue;
        if (wakeups[i].round > ROUNDEL_SIMULATOR_MAX_ROUND)
            return roundel_fail(error, ROUNDEL_TOO_LARGE,
                                "%s %" PRIu32 ": round %" PRIu64 " is over the limit of %" PRIu64,
                                place_name(lines), place(lines, i), wakeups[i].round,
                                ROUNDEL_SIMULATOR_MAX_ROUND);
        simulator->listed_initiators++;
    }
    if (simulator->listed_initiators == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "no initiator: at least one node needs a wake-up round");

    roundel_wakeup *sorted = memcpy(simulator->wakeups, wakeups, nodes * sizeof *wakeups);
    roundel_wakeup *spare = (roundel_wakeup *)simulator->electors;
    sort(sorted, spare, nodes, true);
    for (uint32_t i = 1; i < nodes; i++)
        if (sorted[i].id == sorted[i - 1].id)
            return fail_repeated(wakeups, lines, sorted[i].id, error);
    simulator->top_id = sorted[0].id;
    sort(sorted, spare, nodes, false);
    return ROUNDEL_OK;
}

static void wake_all(roundel_wakeup *wakeups, uint32_t nodes)
{
    for (uint32_t id = nodes; id-- > 0;)
        *wakeups++ = (roundel_wakeup){id, 0};
}

static void wake_one(roundel_wakeup *wakeups, uint32_t nodes, uint32_t initiator)
{
    *wakeups++ = (roundel_wakeup){initiator, 0};
    for (uint32_t id = nodes; id-- > 0;)
        if (id != initiator)
            *wakeups++ = (roundel_wakeup){id, ROUNDEL_NEVER};
}

/* A counting sort, which hashes each round twice to save storing it. */
static void wake_at_random(roundel_wakeup *wakeups, uint32_t nodes, uint32_t rounds, uint64_t key)
{
    uint32_t next[2 * ROUNDEL_ELECTION_MAX_PHASES + 1] = {0};
    for (uint32_t id = 0; id < nodes; id++)
        next[roundel_shuffle_hash(key, id, rounds) + 1]++;
    for (uint32_t round = 1; round < rounds; round++)
        next[round] += next[round - 1];
    for (uint32_t id = nodes; id-- > 0;) {
        uint32_t round = roundel_shuffle_hash(key, id, rounds);
        wakeups[next[round]++] = (roundel_wakeup){id, round};
    }
}

void roundel_wakeups_generate(roundel_simulator *simulator, const roundel_election *election,
                              roundel_wake wake, uint64_t key)
{
    const uint32_t nodes = simulator->nodes;
    switch (wake) {
    case ROUNDEL_WAKE_ALL:
        wake_all(simulator->wakeups, nodes);
        break;
    case ROUNDEL_WAKE_ONE:
        wake_one(simulator->wakeups, nodes, roundel_shuffle_hash(key, 0, nodes));
        break;
    case ROUNDEL_WAKE_RANDOM:
        wake_at_random(simulator->wakeups, nodes, 2 * election->phases, key);
        break;
    }
}
