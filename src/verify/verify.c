/* Replays a schedule, and trusts nothing in it.
 *
 * Where a schedule is copied by translation, the nodes that translations map onto each other form
 * a class. A stored transfer then happens once at every node of its class, so the load on a link
 * and the packets waiting at a node are those of the stored transfers, counted by class. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "schedule/cursor.h"

#include <inttypes.h>
#include <roundel/verify.h>

#define HANDED_OVER UINT32_MAX

enum {
    LOOKAHEAD = 24
};

/* What one node has of one part of one packet. */
typedef struct {
    uint32_t others;  /* the other nodes' contributions in it, or HANDED_OVER; N - 1 is all of it */
    uint32_t arrived; /* the round in which it last changed */
    uint32_t counted; /* the round up to which its wait is counted */
} holding;

typedef struct {
    uint32_t round, parts;
} link_load;

typedef struct {
    const roundel_schedule *schedule;
    uint32_t nodes, classes, parts;
    holding *holdings; /* by stored packet, node and part */
    link_load *loads;  /* by class and port */
    int32_t *changes;  /* by round and class: the change in the parts that wait */
    uint32_t peak;     /* this round's parts on one link */
    uint32_t last_sum, first_copy;
    uint64_t load, transfers, parts_sent;
} replay;

static uint32_t class_of(const replay *run, uint32_t node)
{
    return node / run->schedule->copies;
}

static holding *holding_of(const replay *run, uint32_t packet, uint32_t node)
{
    return &run->holdings[((size_t)class_of(run, packet) * run->nodes + node) * run->parts];
}

static void count_wait(replay *run, holding *held, uint32_t node, uint32_t through)
{
    if (through <= held->counted)
        return;
    int32_t *changes = run->changes + class_of(run, node);
    changes[(size_t)held->counted * run->classes]++;
    changes[(size_t)through * run->classes]--;
    held->counted = through;
}

/* Each check returns what is wrong with a transfer, or NULL. */

static const char *check_form(const replay *run, const roundel_transfer *transfer)
{
    const roundel_schedule *schedule = run->schedule;
    if (transfer->src >= run->nodes)
        return "the sender is not a node, or is an empty register";
    if (transfer->packet >= run->nodes || transfer->packet % schedule->copies != 0)
        return "there is no such packet";
    if (transfer->part_count == 0 ||
        (uint32_t)transfer->first_part + transfer->part_count > run->parts)
        return "the packet has no such parts";
    if (transfer->port == ROUNDEL_ANY_PORT)
        return "no link joins these nodes";
    if (transfer->dst >= run->nodes ||
        roundel_fabric_neighbor(schedule->fabric, transfer->src, transfer->port) != transfer->dst)
        return "no link joins these nodes at that port";
    if (schedule->outline.collective ==
        (transfer->adds ? ROUNDEL_ALLGATHER : ROUNDEL_REDUCE_SCATTER))
        return transfer->adds ? "an all-gather adds nothing" : "a reduce-scatter copies nothing";
    return NULL;
}

static const char *load_link(replay *run, const roundel_transfer *transfer)
{
    const size_t ports = run->schedule->fabric->most_ports;
    link_load *link = &run->loads[class_of(run, transfer->src) * ports + transfer->port];
    if (link->round != transfer->round)
        *link = (link_load){.round = transfer->round};
    else if (run->schedule->outline.minimize == ROUNDEL_MINIMIZE_BUFFERS)
        return "the link already carries a packet in this round";
    link->parts += transfer->part_count;
    run->peak = ROUNDEL_MAX(run->peak, link->parts);
    return NULL;
}

static const char *copy_part(replay *run, const roundel_transfer *transfer, holding *from,
                             holding *to)
{
    const uint32_t whole = run->nodes - 1, round = transfer->round;
    if (from->others != whole || from->arrived >= round)
        return run->schedule->outline.collective == ROUNDEL_ALLGATHER
                   ? "the sender does not have the packet yet"
                   : "the sender does not have the whole sum yet";
    if (to->others == whole)
        return "the receiver already has the packet";
    count_wait(run, from, transfer->src, round - 1);
    *to = (holding){.others = whole, .arrived = round, .counted = round};
    run->first_copy = ROUNDEL_MIN(run->first_copy, round);
    return NULL;
}

/* A node hands over its partial sum once and gets nothing after that, so no contribution can be
 * counted twice or come back, and counting them is as good as listing them. */
static const char *add_part(replay *run, const roundel_transfer *transfer, holding *from,
                            holding *to)
{
    const uint32_t round = transfer->round;
    if (transfer->src == transfer->packet)
        return "the sum must end at the sender, whose packet it is";
    if (from->others == HANDED_OVER || from->others == run->nodes - 1)
        return "the sender's contribution would be counted twice";
    if (from->arrived >= round)
        return "the sender is still receiving a part of this sum";
    if (to->others == HANDED_OVER)
        return "the receiver has already sent its sum on, so this part is lost";
    if (from->others > 0)
        count_wait(run, from, transfer->src, round - 1);
    if (to->others > 0)
        count_wait(run, to, transfer->dst, round);
    *to = (holding){.others = to->others + from->others + 1, .arrived = round, .counted = round};
    from->others = HANDED_OVER;
    run->last_sum = round;
    return NULL;
}

static const char *play(replay *run, const roundel_transfer *transfer)
{
    const char *fault = check_form(run, transfer);
    if (fault || (fault = load_link(run, transfer)) != NULL)
        return fault;
    holding *from = holding_of(run, transfer->packet, transfer->src) + transfer->first_part;
    holding *to = holding_of(run, transfer->packet, transfer->dst) + transfer->first_part;
    for (unsigned i = 0; !fault && i < transfer->part_count; i++)
        fault = transfer->adds ? add_part(run, transfer, from + i, to + i)
                               : copy_part(run, transfer, from + i, to + i);
    run->parts_sent += transfer->part_count;
    return fault;
}

static roundel_status fail_transfer(const replay *run, const roundel_transfer *transfer,
                                    const char *fault, roundel_error *error)
{
    const roundel_fabric *fabric = run->schedule->fabric;
    const roundel_name packet = roundel_fabric_node_name(fabric, transfer->packet),
                       src = roundel_fabric_node_name(fabric, transfer->src),
                       dst = roundel_fabric_node_name(fabric, transfer->dst);
    roundel_error_set(error, "%s", fault);
    if (transfer->port == ROUNDEL_ANY_PORT)
        roundel_error_locate(error, "round %u, packet %s from %s to %s", transfer->round,
                             packet.text, src.text, dst.text);
    else
        roundel_error_locate(error, "round %u, packet %s from %s to %s on port %u", transfer->round,
                             packet.text, src.text, dst.text, transfer->port);
    return ROUNDEL_INVALID_SCHEDULE;
}

/* A long round touches holdings all over memory, so they are asked for ahead of their turn. */
static void prefetch(const replay *run, const roundel_transfer *transfer)
{
    if (transfer->packet < run->nodes && transfer->src < run->nodes && transfer->dst < run->nodes) {
        __builtin_prefetch(holding_of(run, transfer->packet, transfer->src), 1);
        __builtin_prefetch(holding_of(run, transfer->packet, transfer->dst), 1);
    }
}

static roundel_status play_rounds(replay *run, roundel_error *error)
{
    roundel_cursor cursor;
    roundel_cursor_start(&cursor, run->schedule);
    while (cursor.round < run->schedule->outline.rounds) {
        const roundel_transfer *transfers;
        const size_t count = roundel_cursor_next(&cursor, &transfers);
        run->peak = 0;
        for (size_t i = 0; i < count; i++) {
            if (i + LOOKAHEAD < count)
                prefetch(run, &transfers[i + LOOKAHEAD]);
            const char *fault = play(run, &transfers[i]);
            if (fault)
                return fail_transfer(run, &transfers[i], fault, error);
        }
        run->load += run->peak;
        run->transfers += count;
    }
    return ROUNDEL_OK;
}

/* Looks for a node that has not handed over its contribution, or else one without the result. */
static roundel_status check_packet(const replay *run, uint32_t packet, unsigned part,
                                   roundel_error *error)
{
    const holding *held = holding_of(run, packet, 0) + part;
    const uint32_t whole = run->nodes - 1;
    const bool summed = held[(size_t)packet * run->parts].others == whole;
    if (summed && run->schedule->outline.collective == ROUNDEL_REDUCE_SCATTER)
        return ROUNDEL_OK;
    uint32_t node = 0;
    while (node == packet ||
           held[(size_t)node * run->parts].others == (summed ? whole : HANDED_OVER))
        if (++node == run->nodes)
            return ROUNDEL_OK;
    const roundel_name node_name = roundel_fabric_node_name(run->schedule->fabric, node),
                       packet_name = roundel_fabric_node_name(run->schedule->fabric, packet);
    return roundel_fail(error, ROUNDEL_INVALID_SCHEDULE, "node %s never %s %spacket %s",
                        node_name.text, summed ? "gets" : "sends its contribution to",
                        run->parts > 1 ? "all of " : "", packet_name.text);
}

static roundel_status check_delivery(const replay *run, roundel_error *error)
{
    const uint64_t phases = run->schedule->outline.collective == ROUNDEL_ALLREDUCE ? 2 : 1;
    /* No part arrived twice, so if their number is right then none is missing. */
    if (run->parts_sent == phases * run->classes * run->parts * (run->nodes - 1))
        return ROUNDEL_OK;
    for (uint32_t packet = 0; packet < run->nodes; packet += run->schedule->copies)
        for (unsigned part = 0; part < run->parts; part++)
            ROUNDEL_TRY(check_packet(run, packet, part, error));
    return ROUNDEL_OK;
}

static uint32_t count_buffers(replay *run)
{
    int32_t most = 0;
    for (size_t i = 0; i < (size_t)run->schedule->outline.rounds * run->classes; i++) {
        run->changes[i + run->classes] += run->changes[i];
        most = ROUNDEL_MAX(most, run->changes[i]);
    }
    return (uint32_t)roundel_ceil_div((uint64_t)most, run->parts);
}

static roundel_report make_report(replay *run)
{
    const roundel_schedule *schedule = run->schedule;
    const roundel_fabric *fabric = schedule->fabric;
    /* An all-reduce that overlaps its two phases is only known to need as long as one of them. */
    const uint32_t phases =
        schedule->outline.collective == ROUNDEL_ALLREDUCE && run->last_sum < run->first_copy ? 2
                                                                                             : 1;
    const bool whole_packets = schedule->outline.minimize == ROUNDEL_MINIMIZE_BUFFERS;
    roundel_report report = {
        .rounds = schedule->outline.rounds,
        .bound = phases * (whole_packets ? fabric->bound : fabric->diameter),
        .buffers = count_buffers(run),
        .transfers = run->transfers * schedule->copies,
        .load = (double)run->load / run->parts,
    };
    if (run->nodes > 1) {
        report.load_bound = (double)phases * (run->nodes - 1) / fabric->least_degree;
        report.link_use =
            (double)run->parts_sent * schedule->copies /
            ((double)(whole_packets ? report.rounds : run->load) * (double)fabric->link_count);
    }
    return report;
}

static roundel_status start(replay *run, roundel_error *error)
{
    const roundel_schedule *schedule = run->schedule;
    const uint64_t holdings = (uint64_t)run->classes * run->nodes * run->parts;
    const uint64_t changes = (uint64_t)run->classes * (schedule->outline.rounds + 1);
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(run->holdings, holdings, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(run->changes, changes, error));
    ROUNDEL_TRY(
        ROUNDEL_ALLOCATE(run->loads, (size_t)run->classes * schedule->fabric->most_ports, error));
    if (schedule->outline.collective == ROUNDEL_ALLGATHER)
        for (uint32_t packet = 0; packet < run->nodes; packet += schedule->copies)
            for (unsigned part = 0; part < run->parts; part++)
                holding_of(run, packet, packet)[part].others = run->nodes - 1;
    return ROUNDEL_OK;
}

roundel_status roundel_verify(const roundel_schedule *schedule, roundel_report *report,
                              roundel_error *error)
{
    replay run = {.schedule = schedule,
                  .nodes = schedule->fabric->nodes,
                  .classes = schedule->fabric->nodes / schedule->copies,
                  .parts = schedule->outline.parts,
                  .first_copy = UINT32_MAX};
    roundel_status status = start(&run, error);
    if (status == ROUNDEL_OK)
        status = play_rounds(&run, error);
    if (status == ROUNDEL_OK)
        status = check_delivery(&run, error);
    if (status == ROUNDEL_OK)
        *report = make_report(&run);
    free(run.holdings);
    free(run.changes);
    free(run.loads);
    return status;
}
