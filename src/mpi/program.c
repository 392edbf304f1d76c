#include "mpi/program.h"

#include "base/arithmetic.h"
#include "base/array.h"

#include <string.h>

typedef struct {
    roundel_program *program;
    const int *rank_at;
    uint32_t node, nodes;
    unsigned ports;
} compiler;

static roundel_status add_cells(const compiler *from, const roundel_transfer *transfer,
                                roundel_error *error)
{
    roundel_program *program = from->program;
    ROUNDEL_TRY(ROUNDEL_RESERVE(program->cells, program->cell_capacity,
                                program->cell_count + transfer->part_count, error));
    for (unsigned i = 0; i < transfer->part_count; i++)
        program->cells[program->cell_count++] =
            (roundel_cell){.block = (uint32_t)roundel_rank_at(from->rank_at, transfer->packet),
                           .slot = ROUNDEL_NO_SLOT,
                           .part = (uint8_t)(transfer->first_part + i),
                           .adds = transfer->adds};
    return ROUNDEL_OK;
}

/* The tag is the sender's port, which tells apart two links between the same nodes. */
static roundel_status add_haul(const compiler *from, const roundel_move *moves, size_t count,
                               unsigned port, roundel_error *error)
{
    roundel_program *program = from->program;
    roundel_haul haul = {.first = (uint32_t)program->cell_count};
    for (size_t i = 0; i < count; i++) {
        const roundel_transfer *transfer = &moves[i].transfer;
        if (moves[i].port != port)
            continue;
        const uint32_t peer = transfer->src == from->node ? transfer->dst : transfer->src;
        haul.peer = roundel_rank_at(from->rank_at, peer);
        haul.tag = transfer->port;
        haul.count += transfer->part_count;
        ROUNDEL_TRY(add_cells(from, transfer, error));
    }
    if (haul.count == 0)
        return ROUNDEL_OK;
    ROUNDEL_TRY(
        ROUNDEL_RESERVE(program->hauls, program->haul_capacity, program->haul_count + 1, error));
    program->hauls[program->haul_count++] = haul;
    return ROUNDEL_OK;
}

static roundel_status add_traffic(const compiler *from, const roundel_move *moves, size_t count,
                                  roundel_traffic *traffic, roundel_error *error)
{
    const roundel_program *program = from->program;
    traffic->first_haul = (uint32_t)program->haul_count;
    traffic->first_cell = (uint32_t)program->cell_count;
    for (unsigned port = 0; port < from->ports; port++)
        ROUNDEL_TRY(add_haul(from, moves, count, port, error));
    traffic->haul_count = (uint32_t)program->haul_count - traffic->first_haul;
    traffic->cell_count = (uint32_t)program->cell_count - traffic->first_cell;
    return ROUNDEL_OK;
}

static roundel_status add_rounds(const compiler *from, roundel_steps *steps, roundel_error *error)
{
    roundel_program *program = from->program;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(program->rounds, program->outline.rounds, error));
    for (uint32_t i = 0; i < program->outline.rounds; i++) {
        roundel_round *round = &program->rounds[i];
        roundel_step step;
        ROUNDEL_TRY(roundel_steps_next(steps, &step, error));
        ROUNDEL_TRY(add_traffic(from, step.receives, step.receive_count, &round->in, error));
        ROUNDEL_TRY(add_traffic(from, step.sends, step.send_count, &round->out, error));
        program->most_in = ROUNDEL_MAX(program->most_in, round->in.cell_count);
        program->most_out = ROUNDEL_MAX(program->most_out, round->out.cell_count);
    }
    return ROUNDEL_OK;
}

/* A partial sum holds a slot from the round in which its first term arrives through the round in
 * which it leaves. */
typedef struct {
    uint32_t *of_cell; /* by block and part */
    uint32_t *vacant;
    size_t vacancies;
} slot_map;

static void assign_round(roundel_program *program, uint32_t index, slot_map *slots)
{
    const roundel_round *round = &program->rounds[index];
    const uint32_t end = round->out.first_cell + round->out.cell_count;
    for (uint32_t i = round->in.first_cell; i < end; i++) {
        roundel_cell *cell = &program->cells[i];
        if (!cell->adds)
            continue;
        uint32_t *slot = &slots->of_cell[(size_t)cell->block * program->outline.parts + cell->part];
        const bool leaves = i >= round->out.first_cell;
        cell->opens = !leaves && *slot == ROUNDEL_NO_SLOT;
        if (cell->opens)
            *slot = slots->vacancies > 0 ? slots->vacant[--slots->vacancies] : program->slots++;
        else if (leaves && *slot != ROUNDEL_NO_SLOT)
            slots->vacant[slots->vacancies++] = *slot;
        cell->slot = *slot;
        program->summed_after = index + 1;
    }
}

static roundel_status assign_slots(const compiler *from, roundel_error *error)
{
    roundel_program *program = from->program;
    const size_t parts = program->outline.parts, cells = from->nodes * parts;
    uint32_t *both;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(both, 2 * cells, error));
    slot_map slots = {memset(both, 0xff, cells * sizeof *both), both + cells, 0};
    for (uint32_t i = 0; i < program->outline.rounds; i++)
        assign_round(program, i, &slots);
    const size_t own = (size_t)roundel_rank_at(from->rank_at, from->node);
    memcpy(program->own_slots, &slots.of_cell[own * parts], parts * sizeof *both);
    free(both);
    return ROUNDEL_OK;
}

roundel_status roundel_program_compile(roundel_program *program, const roundel_schedule *schedule,
                                       uint32_t node, const int *rank_at, roundel_error *error)
{
    const roundel_fabric *fabric = roundel_schedule_fabric(schedule);
    const compiler from = {program, rank_at, node, roundel_fabric_nodes(fabric),
                           roundel_fabric_ports(fabric, node)};
    *program = (roundel_program){.outline = roundel_schedule_outline(schedule)};
    roundel_steps *steps;
    ROUNDEL_TRY(roundel_steps_create(schedule, node, &steps, error));
    const roundel_status status = add_rounds(&from, steps, error);
    roundel_steps_free(steps);
    if (status != ROUNDEL_OK || program->outline.collective == ROUNDEL_ALLGATHER)
        return status;
    return assign_slots(&from, error);
}

void roundel_program_free(roundel_program *program)
{
    free(program->rounds);
    free(program->hauls);
    free(program->cells);
    *program = (roundel_program){0};
}
