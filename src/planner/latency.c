/* All-gather in as many rounds as the diameter, on any fabric.
 *
 * In round t a node gets every packet from t links away. Any neighbour on a shortest path has such
 * a packet by then, so the node is free to choose, and it splits the packets among its links to
 * load them evenly. This is the breadth-first broadcast of Zhao and others (arXiv 2202.03356). */
#include "base/arithmetic.h"
#include "base/array.h"
#include "base/random.h"
#include "planner/balance.h"
#include "planner/construction.h"

#include <string.h>

typedef struct {
    uint32_t node;
    uint32_t key; /* sorts the sources of a round so that equal choices meet, the fewest first */
} source;

/* The breadth-first search from one receiver. */
typedef struct {
    roundel_schedule *schedule;
    uint32_t receiver, round;
    unsigned ports, words;
    uint32_t *distance; /* by node, plus 1; 0 if not reached */
    uint64_t *choices;  /* by node: a bit for each of the receiver's ports on a shortest path */
    source *queue;
    size_t queued;
    roundel_demand *jobs;
    uint32_t *shares;
    size_t job_capacity, share_capacity;
} search;

static uint64_t *choices_of(const search *from, uint32_t node)
{
    return &from->choices[(size_t)node * from->words];
}

/* Queues the neighbours that are one link further away, and hands them the node's choices. */
static void spread(search *from, uint32_t node)
{
    const roundel_fabric *fabric = from->schedule->fabric;
    for (unsigned port = 0, ports = roundel_fabric_ports(fabric, node); port < ports; port++) {
        const uint32_t next = roundel_fabric_link(fabric, node, port).node;
        if (next == ROUNDEL_NO_NODE)
            continue;
        if (from->distance[next] == 0) {
            from->distance[next] = from->round + 1;
            from->queue[from->queued++].node = next;
        }
        if (from->distance[next] != from->round + 1)
            continue;
        if (node == from->receiver)
            choices_of(from, next)[port / 64] |= (uint64_t)1 << port % 64;
        for (unsigned word = 0; word < from->words; word++)
            choices_of(from, next)[word] |= choices_of(from, node)[word];
    }
}

static int compare_sources(const void *left, const void *right)
{
    const source *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->node < b->node ? -1 : 1;
}

static void sort_sources(const search *from, source *sources, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        uint64_t hash = 0;
        uint32_t choices = 0;
        for (unsigned word = 0; word < from->words; word++) {
            hash = roundel_mix(hash ^ choices_of(from, sources[i].node)[word]);
            choices += (uint32_t)__builtin_popcountll(choices_of(from, sources[i].node)[word]);
        }
        sources[i].key = choices << 21 | (uint32_t)(hash >> 43);
    }
    qsort(sources, count, sizeof *sources, compare_sources);
}

/* Makes one job of each run of sources with the same choices. */
static roundel_status make_jobs(search *from, const source *sources, size_t count,
                                size_t *job_count, roundel_error *error)
{
    size_t jobs = 0;
    for (size_t i = 0; i < count; i++) {
        const uint64_t *choices = choices_of(from, sources[i].node);
        if (i == 0 ||
            memcmp(choices, from->jobs[jobs - 1].allowed, from->words * sizeof *choices) != 0) {
            ROUNDEL_TRY(ROUNDEL_RESERVE(from->jobs, from->job_capacity, jobs + 1, error));
            from->jobs[jobs++] = (roundel_demand){choices, 0};
        }
        from->jobs[jobs - 1].units += from->schedule->outline.parts;
    }
    *job_count = jobs;
    return ROUNDEL_RESERVE(from->shares, from->share_capacity, jobs * from->ports, error);
}

static roundel_status receive(const search *from, uint32_t packet, unsigned port,
                              uint32_t first_part, uint32_t part_count, roundel_error *error)
{
    roundel_schedule *schedule = from->schedule;
    const roundel_link link = roundel_fabric_link(schedule->fabric, from->receiver, port);
    const roundel_transfer transfer = {.round = from->round,
                                       .src = link.node,
                                       .dst = from->receiver,
                                       .packet = packet,
                                       .port = (uint16_t)link.port,
                                       .first_part = (uint8_t)first_part,
                                       .part_count = (uint8_t)part_count};
    return roundel_schedule_add(schedule, roundel_schedule_translate(schedule, transfer, packet, 0),
                                error);
}

/* Deals the sources' parts to the ports in order, so that few packets are split. */
static roundel_status plan_round(search *from, source *sources, size_t count, roundel_error *error)
{
    size_t jobs;
    sort_sources(from, sources, count);
    ROUNDEL_TRY(make_jobs(from, sources, count, &jobs, error));
    roundel_balance(from->jobs, jobs, from->ports, from->shares);

    const uint32_t parts = from->schedule->outline.parts;
    uint32_t dealt = 0;
    for (size_t i = 0; i < jobs * from->ports; i++)
        for (uint32_t left = from->shares[i], some; left > 0; left -= some, dealt += some) {
            some = ROUNDEL_MIN(left, parts - dealt % parts);
            ROUNDEL_TRY(receive(from, sources[dealt / parts].node, (unsigned)(i % from->ports),
                                dealt % parts, some, error));
        }
    return ROUNDEL_OK;
}

static roundel_status plan_receiver(search *from, roundel_error *error)
{
    const roundel_fabric *fabric = from->schedule->fabric;
    memset(from->distance, 0, fabric->nodes * sizeof *from->distance);
    memset(from->choices, 0, (size_t)fabric->nodes * from->words * sizeof *from->choices);
    from->ports = roundel_fabric_ports(fabric, from->receiver);
    from->distance[from->receiver] = 1;
    from->queue[0].node = from->receiver;
    from->queued = 1;
    size_t spread_from = 0;
    for (from->round = 1; from->queued < fabric->nodes; from->round++) {
        const size_t first = from->queued;
        while (spread_from < first)
            spread(from, from->queue[spread_from++].node);
        ROUNDEL_TRY(plan_round(from, from->queue + first, from->queued - first, error));
    }
    return ROUNDEL_OK;
}

static roundel_status plan_all(search *from, roundel_progress progress, roundel_error *error)
{
    roundel_schedule *schedule = from->schedule;
    const uint32_t nodes = schedule->fabric->nodes;
    ROUNDEL_TRY(roundel_schedule_reserve(
        schedule, (uint64_t)(nodes / schedule->copies) * (nodes - 1), error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(from->distance, nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(from->choices, (size_t)nodes * from->words, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(from->queue, nodes, error));
    for (; from->receiver < nodes; from->receiver += schedule->copies) {
        roundel_progress_report(progress, from->receiver, nodes);
        ROUNDEL_TRY(plan_receiver(from, error));
    }
    return ROUNDEL_OK;
}

static roundel_status build(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error)
{
    const roundel_fabric *fabric = schedule->fabric;
    roundel_schedule_make_symmetric(schedule);
    search from = {.schedule = schedule, .words = (fabric->most_ports + 63) / 64};
    const roundel_status status = plan_all(&from, progress, error);
    free(from.distance);
    free(from.choices);
    free(from.queue);
    free(from.jobs);
    free(from.shares);
    return status;
}

const roundel_construction roundel_latency_construction = {ROUNDEL_MINIMIZE_LATENCY, NULL, build};
