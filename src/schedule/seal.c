/* The last step in building a schedule. The transfers may be wrong in any way: only the verifier
 * judges them. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "schedule/schedule.h"

#include <inttypes.h>

/* A counting sort, which keeps the order within a round. */
static roundel_status sort_by_round(roundel_schedule *schedule, roundel_error *error)
{
    const size_t count = schedule->listed_count;
    uint32_t *next = roundel_array_create(schedule->outline.rounds + 2U, sizeof *next);
    roundel_transfer *sorted = next ? roundel_array_create(count, sizeof *sorted) : NULL;
    if (sorted) {
        for (size_t i = 0; i < count; i++)
            next[schedule->listed[i].round + 1]++;
        for (uint32_t round = 1; round <= schedule->outline.rounds; round++)
            next[round] += next[round - 1];
        for (size_t i = 0; i < count; i++)
            sorted[next[schedule->listed[i].round]++] = schedule->listed[i];
        free(schedule->listed);
        schedule->listed = sorted;
        schedule->listed_capacity = count;
    }
    free(next);
    return sorted ? ROUNDEL_OK : roundel_fail_memory(error);
}

/* Parallel links are alike, so it is never wrong to take the one with least load in this round. */
static void pick_port(const roundel_fabric *fabric, roundel_transfer *transfer, uint32_t *loads)
{
    for (unsigned port = 0; port < roundel_fabric_ports(fabric, transfer->src); port++)
        if (roundel_fabric_link(fabric, transfer->src, port).node == transfer->dst &&
            (transfer->port == ROUNDEL_ANY_PORT || loads[port] < loads[transfer->port]))
            transfer->port = (uint16_t)port;
}

static void pick_round_ports(const roundel_schedule *schedule, roundel_transfer *first,
                             const roundel_transfer *end, uint32_t *all_loads)
{
    const roundel_fabric *fabric = schedule->fabric;
    for (int pass = 0; pass < 3; pass++) /* count the given ports, pick the others, clear */
        for (roundel_transfer *transfer = first; transfer < end; transfer++) {
            if (transfer->src >= fabric->nodes || (pass == 1 && transfer->port != ROUNDEL_ANY_PORT))
                continue;
            uint32_t *loads =
                all_loads + (size_t)(transfer->src / schedule->copies) * fabric->most_ports;
            if (pass == 1)
                pick_port(fabric, transfer, loads);
            if (transfer->port < fabric->most_ports)
                loads[transfer->port] = pass < 2 ? loads[transfer->port] + transfer->part_count : 0;
        }
}

static roundel_status pick_ports(roundel_schedule *schedule, roundel_error *error)
{
    const roundel_fabric *fabric = schedule->fabric;
    uint32_t *loads;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(
        loads, (size_t)(fabric->nodes / schedule->copies) * fabric->most_ports, error));
    roundel_transfer *const all_end = schedule->listed + schedule->listed_count;
    for (roundel_transfer *first = schedule->listed, *end = first; first < all_end; first = end) {
        while (end < all_end && end->round == first->round)
            end++;
        pick_round_ports(schedule, first, end, loads);
    }
    free(loads);
    return ROUNDEL_OK;
}

/* The bit of a node and a stored packet. */
static size_t bit_of(const roundel_schedule *schedule, uint32_t packet, uint32_t node)
{
    return (size_t)(packet / schedule->copies) * schedule->fabric->nodes + node;
}

static bool is_set(const uint8_t *bits, size_t bit)
{
    return bits[bit / 8] >> bit % 8 & 1;
}

/* Walks back from the end, and knows at each round who will send what later. */
static roundel_status mark_uses(roundel_schedule *schedule, roundel_error *error)
{
    uint8_t *sent_later;
    ROUNDEL_TRY(
        ROUNDEL_ALLOCATE(sent_later, bit_of(schedule, schedule->fabric->nodes, 0) / 8 + 1, error));
    roundel_transfer *const listed = schedule->listed;
    for (size_t end = schedule->listed_count, first = end; end > 0; end = first) {
        for (; first > 0 && listed[first - 1].round == listed[end - 1].round; first--) {
            roundel_transfer *transfer = &listed[first - 1];
            transfer->forwarded =
                is_set(sent_later, bit_of(schedule, transfer->packet, transfer->dst));
            transfer->last = !is_set(sent_later, bit_of(schedule, transfer->packet, transfer->src));
        }
        for (size_t i = first; i < end; i++) {
            const size_t bit = bit_of(schedule, listed[i].packet, listed[i].src);
            sent_later[bit / 8] |= (uint8_t)(1U << bit % 8);
        }
    }
    free(sent_later);
    return ROUNDEL_OK;
}

/* A replay keeps a counter for each round and stored packet, so their product is limited too. */
static roundel_status check_size(const roundel_schedule *schedule, uint64_t rounds,
                                 roundel_error *error)
{
    const roundel_fabric *fabric = schedule->fabric;
    ROUNDEL_TRY(roundel_schedule_admit(fabric, schedule->outline, schedule->copies, error));
    const uint32_t most = ROUNDEL_MOST_ROUNDS / (fabric->nodes / schedule->copies);
    if (rounds > most)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "%" PRIu64 " rounds, and the limit on %s is %u", rounds, fabric->name,
                            most);
    return ROUNDEL_OK;
}

roundel_status roundel_schedule_seal(roundel_schedule *schedule, roundel_error *error)
{
    uint64_t rounds = schedule->word.length[0];
    uint32_t highest_node = 0;
    bool sorted = true, ports_open = false;
    for (size_t i = 0; i < schedule->listed_count; i++) {
        const roundel_transfer *transfer = &schedule->listed[i];
        if (transfer->round == 0)
            return roundel_fail(error, ROUNDEL_BAD_INPUT, "rounds count from 1");
        sorted &= transfer->round >= rounds;
        rounds = ROUNDEL_MAX(rounds, transfer->round);
        ports_open |= transfer->port == ROUNDEL_ANY_PORT;
        highest_node = ROUNDEL_MAX(ROUNDEL_MAX(highest_node, transfer->packet),
                                   ROUNDEL_MAX(transfer->src, transfer->dst));
    }
    ROUNDEL_TRY(check_size(schedule, rounds, error));
    schedule->outline.rounds = (uint32_t)rounds;
    if (!sorted)
        ROUNDEL_TRY(sort_by_round(schedule, error));
    if (ports_open)
        ROUNDEL_TRY(pick_ports(schedule, error));
    if (roundel_schedule_has_slots(schedule) && highest_node < schedule->fabric->nodes)
        ROUNDEL_TRY(mark_uses(schedule, error));
    return ROUNDEL_OK;
}
