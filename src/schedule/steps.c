/* One node's view of a schedule, and the one assignment of buffer slots. */
#include "base/array.h"
#include "schedule/cursor.h"
#include "schedule/index.h"

#include <roundel/steps.h>

typedef struct {
    roundel_move *moves;
    size_t count, capacity;
} move_list;

struct roundel_steps {
    roundel_cursor cursor;

    /* If this is built, the transfers come from it and the cursor only counts rounds. */
    roundel_index index;
    uint32_t next_entry;

    uint32_t node, first_alike;
    unsigned ports;
    uint32_t neighbors[2 * ROUNDEL_MOST_AXES]; /* known only where transfers are translated */
    move_list sends, receives;

    /* The packet at each place that is still to be sent, or ROUNDEL_NO_NODE: the ports, the slots,
     * and apart from them the node's own. */
    uint32_t *held, own;
    size_t slots, held_capacity;

    roundel_keep *keeps; /* room for one a port and the node's own */
    size_t keep_count, keep_capacity;
};

void roundel_steps_rewind(roundel_steps *steps)
{
    const roundel_schedule *schedule = steps->cursor.schedule;
    roundel_cursor_start(&steps->cursor, schedule);
    if (steps->index.first)
        steps->next_entry = steps->index.first[steps->node / schedule->copies];
    steps->own = steps->node;
    for (size_t place = 0; place < steps->ports + steps->slots; place++)
        steps->held[place] = ROUNDEL_NO_NODE;
}

static roundel_status start(roundel_steps *steps, const roundel_schedule *schedule, uint32_t node,
                            roundel_error *error)
{
    if (node >= schedule->fabric->nodes)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s has no node %u", schedule->fabric->name,
                            node);
    const unsigned ports = roundel_fabric_ports(schedule->fabric, node);
    ROUNDEL_TRY(ROUNDEL_RESERVE(steps->keeps, steps->keep_capacity, ports + 1U, error));
    ROUNDEL_TRY(ROUNDEL_RESERVE(steps->held, steps->held_capacity, ports + 1U, error));
    for (unsigned port = 0; schedule->copies > 1 && port < ports; port++)
        steps->neighbors[port] = roundel_fabric_neighbor(schedule->fabric, node, port);
    steps->cursor.schedule = schedule;
    steps->node = node;
    steps->first_alike = node - node % schedule->copies;
    steps->ports = ports;
    steps->slots = 0;
    roundel_steps_rewind(steps);
    return ROUNDEL_OK;
}

roundel_status roundel_steps_create(const roundel_schedule *schedule, uint32_t node,
                                    roundel_steps **steps, roundel_error *error)
{
    roundel_steps *draft;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(draft, 1, error));
    const roundel_status status = start(draft, schedule, node, error);
    if (status == ROUNDEL_OK)
        *steps = draft;
    else
        roundel_steps_free(draft);
    return status;
}

roundel_status roundel_steps_restart(roundel_steps *steps, uint32_t node, roundel_error *error)
{
    const roundel_schedule *schedule = steps->cursor.schedule;
    if (!steps->index.first && schedule->copies < schedule->fabric->nodes)
        ROUNDEL_TRY(roundel_index_build(&steps->index, schedule, error));
    return start(steps, schedule, node, error);
}

void roundel_steps_free(roundel_steps *steps)
{
    if (!steps)
        return;
    roundel_index_free(&steps->index);
    free(steps->sends.moves);
    free(steps->receives.moves);
    free(steps->held);
    free(steps->keeps);
    free(steps);
}

uint32_t roundel_steps_slots(const roundel_steps *steps)
{
    return (uint32_t)steps->slots;
}

/* Adds the copy of a stored transfer that this node sends or receives through `port`. */
static inline roundel_status add_move(roundel_steps *steps, const roundel_transfer *stored,
                                      bool sends, unsigned port, roundel_error *error)
{
    const roundel_schedule *schedule = steps->cursor.schedule;
    move_list *list = sends ? &steps->sends : &steps->receives;
    ROUNDEL_TRY(ROUNDEL_RESERVE(list->moves, list->capacity, list->count + 1, error));
    roundel_move *move = &list->moves[list->count++];
    *move = (roundel_move){*stored, port, ROUNDEL_NO_PLACE};
    if (schedule->copies > 1) {
        move->transfer.src = sends ? steps->node : steps->neighbors[port];
        move->transfer.dst = sends ? steps->neighbors[port] : steps->node;
        move->transfer.packet = roundel_fabric_translate(
            schedule->fabric, stored->packet, sends ? stored->src : stored->dst, steps->node);
    }
    return ROUNDEL_OK;
}

/* Adds the moves that a stored transfer makes at this node, if any. */
static inline roundel_status add_moves(roundel_steps *steps, const roundel_transfer *stored,
                                       roundel_error *error)
{
    const roundel_schedule *schedule = steps->cursor.schedule;
    if (stored->src - steps->first_alike < schedule->copies)
        ROUNDEL_TRY(add_move(steps, stored, true, stored->port, error));
    if (stored->dst - steps->first_alike >= schedule->copies)
        return ROUNDEL_OK;
    const roundel_link link = roundel_fabric_link(schedule->fabric, stored->src, stored->port);
    return add_move(steps, stored, false, link.port, error);
}

static roundel_status collect_indexed_moves(roundel_steps *steps, roundel_error *error)
{
    const roundel_schedule *schedule = steps->cursor.schedule;
    const uint32_t round = ++steps->cursor.round;
    const uint32_t end = steps->index.first[steps->node / schedule->copies + 1];
    for (; steps->next_entry < end; steps->next_entry++) {
        const roundel_transfer *stored = &schedule->listed[steps->index.entries[steps->next_entry]];
        if (stored->round != round)
            break;
        ROUNDEL_TRY(add_moves(steps, stored, error));
    }
    return ROUNDEL_OK;
}

static roundel_status collect_moves(roundel_steps *steps, roundel_error *error)
{
    steps->sends.count = steps->receives.count = 0;
    if (steps->index.first)
        return collect_indexed_moves(steps, error);
    const roundel_transfer *stored;
    for (size_t left = roundel_cursor_next(&steps->cursor, &stored); left > 0; left--, stored++)
        ROUNDEL_TRY(add_moves(steps, stored, error));
    return ROUNDEL_OK;
}

/* The first place from `start` on that holds `packet`, or else the one past the slots. */
static uint32_t find(const roundel_steps *steps, uint32_t start, uint32_t packet)
{
    while (start < steps->ports + steps->slots && steps->held[start] != packet)
        start++;
    return start;
}

static void place_sends(roundel_steps *steps)
{
    roundel_move *const sends = steps->sends.moves;
    for (size_t i = 0; i < steps->sends.count; i++) {
        const uint32_t packet = sends[i].transfer.packet;
        sends[i].place = packet == steps->own ? ROUNDEL_OWN : find(steps, 0, packet);
    }
    for (size_t i = 0; i < steps->sends.count; i++)
        if (sends[i].transfer.last && sends[i].place == ROUNDEL_OWN)
            steps->own = ROUNDEL_NO_NODE;
        else if (sends[i].transfer.last && sends[i].place < steps->ports + steps->slots)
            steps->held[sends[i].place] = ROUNDEL_NO_NODE;
}

/* Moves a packet that is still needed into the first free slot. */
static roundel_status keep(roundel_steps *steps, uint32_t packet, uint32_t place,
                           roundel_error *error)
{
    if (packet == ROUNDEL_NO_NODE)
        return ROUNDEL_OK;
    const uint32_t vacant = find(steps, steps->ports, ROUNDEL_NO_NODE);
    ROUNDEL_TRY(ROUNDEL_RESERVE(steps->held, steps->held_capacity, vacant + 1U, error));
    steps->slots += vacant == steps->ports + steps->slots;
    steps->held[vacant] = packet;
    steps->keeps[steps->keep_count++] = (roundel_keep){packet, place, vacant - steps->ports};
    return ROUNDEL_OK;
}

static roundel_status assign_places(roundel_steps *steps, roundel_error *error)
{
    place_sends(steps);
    ROUNDEL_TRY(keep(steps, steps->own, ROUNDEL_OWN, error));
    steps->own = ROUNDEL_NO_NODE;
    for (unsigned port = 0; port < steps->ports; port++) {
        ROUNDEL_TRY(keep(steps, steps->held[port], port, error));
        steps->held[port] = ROUNDEL_NO_NODE;
    }
    for (size_t i = 0; i < steps->receives.count; i++) {
        const roundel_move *receive = &steps->receives.moves[i];
        if (receive->transfer.forwarded)
            steps->held[receive->port] = receive->transfer.packet;
    }
    return ROUNDEL_OK;
}

roundel_status roundel_steps_next(roundel_steps *steps, roundel_step *step, roundel_error *error)
{
    const roundel_schedule *schedule = steps->cursor.schedule;
    steps->keep_count = 0;
    ROUNDEL_TRY(collect_moves(steps, error));
    if (roundel_schedule_has_slots(schedule) && steps->cursor.round <= schedule->outline.rounds)
        ROUNDEL_TRY(assign_places(steps, error));
    *step = (roundel_step){.round = steps->cursor.round,
                           .sends = steps->sends.moves,
                           .receives = steps->receives.moves,
                           .keeps = steps->keeps,
                           .send_count = steps->sends.count,
                           .receive_count = steps->receives.count,
                           .keep_count = steps->keep_count};
    return ROUNDEL_OK;
}
