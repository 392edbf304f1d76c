/* An all-gather on any connected fabric, a round at a time. Each node matches its links to packets
 * that its neighbours have and it lacks, oldest first. See docs/fabrics.md.
 *
 * Where translation maps the fabric onto itself, only the first node of each period is planned,
 * and it stands for the others. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "planner/construction.h"

#include <limits.h>

/* A link, seen from the planned node that it leads to. */
typedef struct {
    uint32_t src, port;
    uint32_t sender; /* the planned node that stands for src */
    uint32_t passed; /* the sender's first so many packets are here already */
    uint32_t packet; /* what it is to bring in this round, or ROUNDEL_NO_NODE */
    uint64_t search; /* the last one that came by */
} inlet;

typedef struct {
    uint32_t *packets; /* in the order in which they came */
    uint64_t *has;     /* a bit for each packet */
    uint32_t count;
    uint32_t ready; /* the count at the start of this round */
    inlet *inlets;
    unsigned degree;
} planned_node;

typedef struct {
    roundel_schedule *schedule;
    const roundel_fabric *fabric;
    unsigned choices; /* the packets that a link weighs before it takes one */
    uint32_t node_count, rounds;
    planned_node *nodes;
    uint32_t *packets;
    uint64_t *has;
    inlet *inlets;

    /* The matching at one node. */
    inlet **bringer; /* for each packet, or NULL */
    uint64_t search;
} planner;

static bool has(const planned_node *node, uint32_t packet)
{
    return node->has[packet / 64] >> packet % 64 & 1;
}

static void receive(planned_node *node, uint32_t packet)
{
    node->has[packet / 64] |= UINT64_C(1) << packet % 64;
    node->packets[node->count++] = packet;
}

static uint32_t stand_in(const planner *p, const inlet *in)
{
    return in->sender * p->fabric->period;
}

static uint32_t translate(const planner *p, uint32_t packet, uint32_t from, uint32_t to)
{
    return from == to ? packet : roundel_fabric_translate(p->fabric, packet, from, to);
}

/* The packet that came to the inlet's source in the given place. */
static uint32_t offer(const planner *p, const inlet *in, uint32_t place)
{
    return translate(p, p->nodes[in->sender].packets[place], stand_in(p, in), in->src);
}

static bool assign(planner *p, inlet *in, uint32_t packet)
{
    p->bringer[packet] = in;
    in->packet = packet;
    return true;
}

/* How many of the node's other links could bring the packet in the next round. */
static unsigned other_sources(const planner *p, const planned_node *node, const inlet *in,
                              uint32_t packet)
{
    unsigned count = 0;
    for (const inlet *other = node->inlets; other < node->inlets + node->degree; other++)
        count += other != in && has(&p->nodes[other->sender],
                                    translate(p, packet, other->src, stand_in(p, other)));
    return count;
}

/* Of the oldest few packets that no other inlet brings, the rarest among the neighbours. That keeps
 * the links across a narrow place from all carrying the same packet. */
static uint32_t choose(const planner *p, const planned_node *node, const inlet *in)
{
    const uint32_t ready = p->nodes[in->sender].ready;
    uint32_t best = ROUNDEL_NO_NODE;
    unsigned fewest = UINT_MAX, left = p->choices;
    for (uint32_t place = in->passed; place < ready && left > 0 && fewest > 0; place++) {
        const uint32_t packet = offer(p, in, place);
        if (has(node, packet) || p->bringer[packet])
            continue;
        const unsigned sources = p->choices > 1 ? other_sources(p, node, in, packet) : 0;
        if (sources < fewest) {
            fewest = sources;
            best = packet;
        }
        left--;
    }
    return best;
}

/* Finds the inlet a packet: one that no other brings, or else one whose bringer can take
 * another (Kuhn's augmenting path). The depth is at most the node's degree. */
static bool match(planner *p, const planned_node *node, inlet *in) /* NOLINT(misc-no-recursion) */
{
    const uint32_t ready = p->nodes[in->sender].ready;
    in->search = p->search;
    while (in->passed < ready && has(node, offer(p, in, in->passed)))
        in->passed++;
    const uint32_t chosen = choose(p, node, in);
    if (chosen != ROUNDEL_NO_NODE)
        return assign(p, in, chosen);
    for (uint32_t place = in->passed; place < ready; place++) {
        const uint32_t packet = offer(p, in, place);
        inlet *rival = p->bringer[packet];
        if (rival && rival->search != p->search && match(p, node, rival))
            return assign(p, in, packet);
    }
    return false;
}

static roundel_status record(const planner *p, uint32_t round, uint32_t dst, const inlet *in,
                             roundel_error *error)
{
    roundel_transfer transfer = {.round = round,
                                 .src = in->src,
                                 .dst = dst,
                                 .packet = in->packet,
                                 .port = (uint16_t)in->port,
                                 .part_count = 1};
    if (p->fabric->period > 1)
        transfer = roundel_schedule_translate(p->schedule, transfer, in->packet,
                                              in->packet - in->packet % p->fabric->period);
    return roundel_schedule_add(p->schedule, transfer, error);
}

/* Plans what one node receives in a round. */
static roundel_status serve(planner *p, uint32_t index, uint32_t round, roundel_error *error)
{
    planned_node *node = &p->nodes[index];
    uint32_t wanted = p->fabric->nodes - node->count;
    p->search++;
    for (unsigned i = 0; i < node->degree && wanted > 0; i++)
        if (match(p, node, &node->inlets[i])) {
            wanted--;
            p->search++; /* what a failed search saw leads nowhere until the matching changes */
        }
    for (inlet *in = node->inlets; in < node->inlets + node->degree; in++)
        if (in->packet != ROUNDEL_NO_NODE) {
            ROUNDEL_TRY(record(p, round, index * p->fabric->period, in, error));
            receive(node, in->packet);
            p->bringer[in->packet] = NULL;
            in->packet = ROUNDEL_NO_NODE;
        }
    return ROUNDEL_OK;
}

static void connect_node(planned_node *node, const roundel_fabric *fabric, uint32_t number)
{
    for (unsigned port = 0; port < roundel_fabric_ports(fabric, number); port++) {
        const roundel_link link = roundel_fabric_link(fabric, number, port);
        if (link.node != ROUNDEL_NO_NODE)
            node->inlets[node->degree++] = (inlet){.src = link.node,
                                                   .port = link.port,
                                                   .sender = link.node / fabric->period,
                                                   .packet = ROUNDEL_NO_NODE};
    }
}

static roundel_status start(planner *p, roundel_error *error)
{
    const roundel_fabric *fabric = p->fabric;
    const size_t words = roundel_ceil_div(fabric->nodes, 64);
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(p->nodes, p->node_count, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(p->packets, (size_t)p->node_count * fabric->nodes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(p->has, p->node_count * words, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(p->inlets, fabric->link_count / fabric->period, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(p->bringer, fabric->nodes, error));
    inlet *inlets = p->inlets;
    for (uint32_t i = 0; i < p->node_count; i++) {
        planned_node *node = &p->nodes[i];
        *node = (planned_node){.packets = p->packets + (size_t)i * fabric->nodes,
                               .has = p->has + i * words,
                               .inlets = inlets};
        connect_node(node, fabric, i * fabric->period);
        receive(node, i * fabric->period);
        inlets += node->degree;
    }
    return ROUNDEL_OK;
}

/* The fabric is connected, so each round moves a packet until all have arrived. */
static roundel_status run(planner *p, roundel_progress progress, roundel_error *error)
{
    const uint64_t transfers = (uint64_t)p->node_count * (p->fabric->nodes - 1);
    ROUNDEL_TRY(roundel_schedule_reserve(p->schedule, transfers, error));
    ROUNDEL_TRY(start(p, error));
    while (p->schedule->listed_count < transfers) {
        p->rounds++;
        for (uint32_t i = 0; i < p->node_count; i++)
            p->nodes[i].ready = p->nodes[i].count;
        for (uint32_t i = 0; i < p->node_count; i++)
            ROUNDEL_TRY(serve(p, i, p->rounds, error));
        roundel_progress_report(progress, p->schedule->listed_count, transfers);
    }
    return ROUNDEL_OK;
}

/* Replaces what the schedule has. */
static roundel_status attempt(roundel_schedule *schedule, unsigned choices, uint32_t *rounds,
                              roundel_progress progress, roundel_error *error)
{
    const roundel_fabric *fabric = schedule->fabric;
    planner p = {.schedule = schedule,
                 .fabric = fabric,
                 .choices = choices,
                 .node_count = fabric->nodes / fabric->period};
    schedule->listed_count = 0;
    const roundel_status status = run(&p, progress, error);
    *rounds = p.rounds;
    free(p.nodes);
    free(p.packets);
    free(p.has);
    free(p.inlets);
    free(p.bringer);
    return status;
}

/* More choices take more time and more buffers, so they are for a plan that is over half a percent
 * from the bound, and only as far as a few seconds' work allows. */
static bool is_worth_trying(const roundel_fabric *fabric, uint32_t rounds, unsigned choices)
{
    const uint64_t work = fabric->link_count / fabric->period * fabric->nodes * choices;
    return rounds > fabric->bound + fabric->bound / 200 && work <= UINT64_C(1) << 29;
}

static roundel_status build(roundel_schedule *schedule, roundel_progress progress,
                            roundel_error *error)
{
    static const unsigned more_choices[] = {2, 6, 32};
    roundel_schedule_make_symmetric(schedule);
    uint32_t fewest;
    unsigned best = 1, last = 1;
    ROUNDEL_TRY(attempt(schedule, best, &fewest, progress, error));
    for (size_t i = 0; i < ROUNDEL_LENGTH(more_choices) &&
                       is_worth_trying(schedule->fabric, fewest, more_choices[i]);
         i++) {
        uint32_t rounds;
        last = more_choices[i];
        ROUNDEL_TRY(attempt(schedule, last, &rounds, progress, error));
        if (rounds < fewest) {
            fewest = rounds;
            best = last;
        }
    }
    return best == last ? ROUNDEL_OK : attempt(schedule, best, &fewest, progress, error);
}

const roundel_construction roundel_greedy_construction = {ROUNDEL_MINIMIZE_BUFFERS, NULL, build};
