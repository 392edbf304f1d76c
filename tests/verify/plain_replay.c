#include "verify/plain_replay.h"

#include <string.h>

typedef struct {
    uint64_t sum[PLAIN_NODES][PLAIN_NODES][PLAIN_PARTS]; /* by node, packet and part: a set */
} world;

static world before, after;

static bool shares_a_link(const roundel_transfer *transfers, size_t i)
{
    for (size_t j = 0; j < i; j++)
        if (transfers[j].round == transfers[i].round && transfers[j].src == transfers[i].src &&
            transfers[j].port == transfers[i].port)
            return true;
    return false;
}

static bool apply(const roundel_transfer *t, uint64_t all)
{
    for (unsigned part = t->first_part; part < t->first_part + t->part_count; part++) {
        const uint64_t sent = before.sum[t->src][t->packet][part];
        uint64_t *got = &after.sum[t->dst][t->packet][part];
        if (t->adds ? (*got & sent) != 0 : sent != all || *got == all)
            return false;
        *got |= sent;
    }
    return true;
}

static void start(roundel_collective collective, uint32_t nodes, uint64_t all)
{
    for (uint32_t node = 0; node < nodes; node++)
        for (uint32_t packet = 0; packet < nodes; packet++)
            for (unsigned part = 0; part < PLAIN_PARTS; part++)
                after.sum[node][packet][part] = collective != ROUNDEL_ALLGATHER
                                                    ? (uint64_t)1 << node
                                                : node == packet ? all
                                                                 : 0;
}

static bool is_delivered(roundel_outline outline, uint32_t nodes, uint64_t all)
{
    for (uint32_t node = 0; node < nodes; node++)
        for (uint32_t packet = 0; packet < nodes; packet++)
            for (unsigned part = 0; part < outline.parts; part++)
                if (after.sum[node][packet][part] != all &&
                    (node == packet || outline.collective != ROUNDEL_REDUCE_SCATTER))
                    return false;
    return true;
}

static uint32_t count_buffers(const roundel_transfer *transfers, size_t count, uint32_t nodes,
                              uint32_t rounds)
{
    uint32_t got[PLAIN_NODES][PLAIN_NODES] = {0}, last[PLAIN_NODES][PLAIN_NODES] = {0}, most = 0;
    for (const roundel_transfer *t = transfers; t < transfers + count; t++) {
        got[t->dst][t->packet] = t->round;
        if (t->round > last[t->src][t->packet])
            last[t->src][t->packet] = t->round;
    }
    for (uint32_t node = 0; node < nodes; node++)
        for (uint32_t round = 1; round <= rounds; round++) {
            uint32_t waiting = 0;
            for (uint32_t packet = 0; packet < nodes; packet++)
                waiting += got[node][packet] < round && round < last[node][packet];
            most = waiting > most ? waiting : most;
        }
    return most;
}

plain_verdict plain_replay(const roundel_fabric *fabric, roundel_outline outline,
                           const roundel_transfer *transfers, size_t count)
{
    const uint32_t nodes = roundel_fabric_nodes(fabric);
    const uint64_t all = UINT64_MAX >> (PLAIN_NODES - nodes);
    plain_verdict verdict = {0};
    start(outline.collective, nodes, all);
    for (size_t played = 0; played < count;) {
        verdict.rounds++;
        memcpy(before.sum, after.sum, nodes * sizeof *after.sum);
        for (size_t i = 0; i < count; i++) {
            const roundel_transfer *t = &transfers[i];
            if (t->round != verdict.rounds)
                continue;
            if (roundel_fabric_neighbor(fabric, t->src, t->port) != t->dst || !apply(t, all) ||
                (outline.minimize == ROUNDEL_MINIMIZE_BUFFERS && shares_a_link(transfers, i)))
                return verdict;
            played++;
        }
    }
    verdict.valid = is_delivered(outline, nodes, all);
    verdict.buffers = count_buffers(transfers, count, nodes, verdict.rounds);
    return verdict;
}
