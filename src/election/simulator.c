/* A simulator's memory, and the limits and totals of a run. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "election/network.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    NODE_BYTES = sizeof(roundel_elector) + sizeof(roundel_candidate) + sizeof(roundel_wakeup) +
                 2 * sizeof(uint32_t),
    MIB = 1 << 20
};
_Static_assert(NODE_BYTES == 56, "the size that simulator.h promises");

/* The kernel grants more than the machine or the container has, and kills whoever uses it. */
static uint64_t memory_limit(void)
{
    uint64_t limit = (uint64_t)sysconf(_SC_PHYS_PAGES) * (uint64_t)sysconf(_SC_PAGESIZE);
    FILE *group = fopen("/sys/fs/cgroup/memory.max", "re");
    char text[32];
    if (group && fgets(text, sizeof text, group) && isdigit((unsigned char)text[0]))
        limit = ROUNDEL_MIN(limit, strtoull(text, NULL, 10));
    if (group)
        fclose(group);
    return ROUNDEL_MIN(limit, SIZE_MAX / 2);
}

static roundel_status allocate_nodes(roundel_simulator *simulator, roundel_error *error)
{
    const uint32_t nodes = simulator->nodes;
    const uint64_t bytes = (uint64_t)nodes * NODE_BYTES;
    if (bytes < MIB || bytes <= memory_limit())
        simulator->electors = roundel_array_create(nodes, NODE_BYTES);
    if (!simulator->electors)
        return roundel_fail(error, ROUNDEL_NO_MEMORY,
                            "out of memory: %" PRIu32 " nodes need %" PRIu64 " MiB", nodes,
                            bytes / MIB + 1);
    simulator->candidates = (roundel_candidate *)(simulator->electors + nodes);
    simulator->wakeups = (roundel_wakeup *)(simulator->candidates + nodes);
    simulator->standing = (uint32_t *)(simulator->wakeups + nodes);
    simulator->captured = simulator->standing + nodes;
    return ROUNDEL_OK;
}

roundel_status roundel_simulator_assemble(uint64_t nodes, const roundel_wakeup *wakeups,
                                          const uint32_t *lines, roundel_simulator **simulator,
                                          roundel_error *error)
{
    *simulator = NULL;
    if (nodes < 1)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "an election needs at least 1 node");
    if (nodes > ROUNDEL_SIMULATOR_MAX_NODES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "%" PRIu64 " nodes are over the limit of %d",
                            nodes, ROUNDEL_SIMULATOR_MAX_NODES);

    roundel_simulator *made;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(made, 1, error));
    made->nodes = (uint32_t)nodes;
    made->top_id = nodes - 1;
    roundel_status status = allocate_nodes(made, error);
    if (status == ROUNDEL_OK && wakeups)
        status = roundel_wakeups_copy(made, wakeups, lines, error);
    if (status == ROUNDEL_OK)
        *simulator = made;
    else
        roundel_simulator_destroy(made);
    return status;
}

roundel_status roundel_simulator_create(uint64_t nodes, const roundel_wakeup *wakeups,
                                        roundel_simulator **simulator, roundel_error *error)
{
    return roundel_simulator_assemble(nodes, wakeups, NULL, simulator, error);
}

void roundel_simulator_destroy(roundel_simulator *simulator)
{
    if (simulator)
        free(simulator->electors);
    free(simulator);
}

static uint32_t most_initiators(const roundel_simulator *simulator, roundel_wake wake)
{
    if (simulator->listed_initiators > 0)
        return simulator->listed_initiators;
    return wake == ROUNDEL_WAKE_ONE ? 1 : simulator->nodes;
}

roundel_status roundel_simulator_check(const roundel_simulator *simulator,
                                       const roundel_scenario *scenario, roundel_error *error)
{
    roundel_election election;
    ROUNDEL_TRY(roundel_election_init(&election, simulator->nodes, scenario->growth, error));
    if ((unsigned)scenario->wake > ROUNDEL_WAKE_RANDOM ||
        (unsigned)scenario->ports > ROUNDEL_PORTS_ADVERSARY)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "unknown kind of wake-up or port order");
    if (!(scenario->drop >= 0 && scenario->drop <= 1))
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "the chance to drop a message must be from 0 to 1, not %g",
                            scenario->drop);
    if (scenario->crashes > simulator->nodes)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "cannot crash %" PRIu64 " of %" PRIu32 " nodes", scenario->crashes,
                            simulator->nodes);
    const uint64_t messages =
        roundel_election_max_messages(&election, most_initiators(simulator, scenario->wake));
    if (messages > ROUNDEL_SIMULATOR_MAX_MESSAGES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "%" PRIu32 " nodes with growth %" PRIu64 " may send %" PRIu64
                            " messages, over the limit of %" PRIu64,
                            simulator->nodes, scenario->growth, messages,
                            ROUNDEL_SIMULATOR_MAX_MESSAGES);
    return ROUNDEL_OK;
}

static uint64_t bit_width(uint64_t most)
{
    return most == 0 ? 0 : 64 - (uint64_t)__builtin_clzll(most);
}

void roundel_outcome_add_up(roundel_outcome *outcome, uint64_t top_id)
{
    for (uint32_t phase = 0; phase < outcome->election.phases; phase++) {
        outcome->claims += outcome->phases[phase].claims;
        outcome->acknowledgements += outcome->phases[phase].acknowledgements;
    }
    outcome->initiators = outcome->phases[0].candidates;
    outcome->messages = outcome->claims + outcome->acknowledgements;
    outcome->bits = outcome->messages +
                    outcome->claims * (bit_width(top_id) + bit_width(outcome->election.phases - 1));
}

uint32_t roundel_simulator_nodes(const roundel_simulator *simulator)
{
    return simulator->nodes;
}

const roundel_wakeup *roundel_simulator_wakeups(const roundel_simulator *simulator)
{
    return simulator->wakeups;
}
