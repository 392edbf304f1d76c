/* Who stands when: checking a given list, or making one up. */
#include "base/error.h"
#include "election/network.h"
#include "election/shuffle.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static int by_falling_id(const void *left, const void *right)
{
    const roundel_wakeup *a = left;
    const roundel_wakeup *b = right;
    return (a->id < b->id) - (a->id > b->id);
}

static int by_seniority(const void *left, const void *right)
{
    const roundel_wakeup *a = left;
    const roundel_wakeup *b = right;
    if (a->round != b->round)
        return a->round < b->round ? -1 : 1;
    return by_falling_id(a, b);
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
    qsort(sorted, nodes, sizeof *sorted, by_falling_id);
    for (uint32_t i = 1; i < nodes; i++)
        if (sorted[i].id == sorted[i - 1].id)
            return fail_repeated(wakeups, lines, sorted[i].id, error);
    simulator->top_id = sorted[0].id;
    qsort(sorted, nodes, sizeof *sorted, by_seniority);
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
