/* The port order that keeps the most candidates alive.
 *
 * In phase i the winner, candidate 0, already owns the nodes below used[i]. The others are dealt
 * out in blocks of c^i, one to each candidate by seniority. Blocks grow from phase to phase, so
 * each node passes to a more senior owner, and all of them acknowledge. A candidate whose block
 * runs past the last node spends its claims on nodes that are dealt to its seniors, and is
 * eliminated. */
#include "base/arithmetic.h"
#include "election/network.h"

typedef struct {
    uint64_t start;
    uint64_t end;
} block;

/* The part of a candidate's block that exists. The last phase's block is all that is left. */
static block block_of(const roundel_election *election, uint32_t candidate, uint32_t phase)
{
    uint64_t nodes = election->nodes;
    uint64_t size = election->used[phase + 1] - election->used[phase];
    uint64_t start = election->used[phase] + candidate * size;
    return (block){ROUNDEL_MIN(start, nodes), ROUNDEL_MIN(start + size, nodes)};
}

uint32_t roundel_adversary_target(const roundel_election *election, uint32_t candidate,
                                  uint32_t phase, uint32_t port)
{
    block dealt = block_of(election, candidate, phase);
    uint64_t node = dealt.start + (port - election->used[phase]);
    if (node < dealt.end)
        return (uint32_t)node;

    /* The remaining ports lead, in rising order, to the nodes outside the candidate's blocks. */
    node = port;
    for (uint32_t i = 0; i <= phase; i++) {
        block taken = block_of(election, candidate, i);
        node -= taken.end - taken.start;
    }
    for (uint32_t i = 0; i <= phase; i++) {
        block taken = block_of(election, candidate, i);
        if (node >= taken.start)
            node += taken.end - taken.start;
    }
    return (uint32_t)node;
}
