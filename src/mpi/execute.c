#include "mpi/execute.h"

#include "base/arithmetic.h"
#include "mpi/agree.h"

#include <string.h>

typedef struct {
    roundel_mpi_job *job;
    char *inbox, *outbox, *sums;
    MPI_Request *requests; /* the receives, then the sends */
    int receives, posted;
    size_t start, length; /* of its slice within each part, in elements */
    uint32_t round;       /* that is under way, from 1; or 0 */
} lane;

/* The lane's slice of a cell: bytes of the whole vector. */
typedef struct {
    size_t offset, size;
} span;

static span span_of(const lane *in, uint32_t block, unsigned part)
{
    const roundel_mpi_job *job = in->job;
    const size_t base = block * job->count, start = base + part * job->layout.part;
    const size_t begin = start + in->start;
    size_t end = ROUNDEL_MIN(begin + in->length, start + job->layout.part);
    end = ROUNDEL_MIN(end, ROUNDEL_MIN(base + job->count, job->total));
    return begin < end ? (span){begin * job->element, (end - begin) * job->element} : (span){0, 0};
}

static char *nth_cell(const lane *in, char *area, size_t index)
{
    return area + index * in->length * in->job->element;
}

static const char *source_of(const lane *in, const roundel_cell *cell, span where)
{
    if (cell->slot != ROUNDEL_NO_SLOT)
        return nth_cell(in, in->sums, cell->slot);
    return (cell->adds ? in->job->input : in->job->output) + where.offset;
}

/* Where an arriving cell belongs, or NULL if it is only a term to be added. */
static char *home_of(const lane *in, const roundel_cell *cell, span where)
{
    if (cell->adds)
        return cell->opens ? nth_cell(in, in->sums, cell->slot) : NULL;
    return in->job->output + where.offset;
}

/* Consecutive cells of a haul that travel together. */
typedef struct {
    const roundel_haul *haul;
    const roundel_cell *cells;
    uint32_t count;
    char *box; /* their room in the inbox or outbox */
} message;

static message message_at(const lane *in, const roundel_traffic *traffic, const roundel_haul *haul,
                          uint32_t skipped, char *box)
{
    const uint32_t first = haul->first + skipped;
    return (message){haul, &in->job->program->cells[first],
                     ROUNDEL_MIN(haul->count - skipped, in->job->layout.bundle),
                     nth_cell(in, box, first - traffic->first_cell)};
}

static int size_of(const lane *in, message it)
{
    return (int)(it.count == 1 ? span_of(in, it.cells->block, it.cells->part).size
                               : it.count * in->length * in->job->element);
}

static int post_receive(lane *in, message it)
{
    char *home = NULL;
    if (it.count == 1 && !in->job->spoiled)
        home = home_of(in, it.cells, span_of(in, it.cells->block, it.cells->part));
    return PMPI_Irecv(home ? home : it.box, size_of(in, it), MPI_BYTE, it.haul->peer, it.haul->tag,
                      in->job->channel, &in->requests[in->posted++]);
}

static int post_send(lane *in, message it)
{
    const char *data = it.box;
    for (uint32_t i = 0; i < it.count && !in->job->spoiled; i++) {
        const span where = span_of(in, it.cells[i].block, it.cells[i].part);
        if (it.count == 1)
            data = source_of(in, it.cells, where);
        else
            memcpy(nth_cell(in, it.box, i), source_of(in, &it.cells[i], where), where.size);
    }
    return PMPI_Isend(data, in->job->spoiled ? 0 : size_of(in, it), MPI_BYTE, it.haul->peer,
                      it.haul->tag, in->job->channel, &in->requests[in->posted++]);
}

/* Takes the links in turn, so that all are busy from the start. */
static int post_all(lane *in, const roundel_traffic *traffic, char *box,
                    int (*post)(lane *, message))
{
    const roundel_haul *hauls = in->job->program->hauls + traffic->first_haul;
    for (uint32_t skipped = 0, left = traffic->cell_count; left > 0;
         skipped += in->job->layout.bundle)
        for (uint32_t i = 0; i < traffic->haul_count; i++) {
            if (skipped >= hauls[i].count)
                continue;
            const message it = message_at(in, traffic, &hauls[i], skipped, box);
            left -= it.count;
            if (size_of(in, it) > 0)
                ROUNDEL_TRY_MPI(post(in, it));
        }
    return MPI_SUCCESS;
}

static int start_round(lane *in, size_t slice, uint32_t number)
{
    const roundel_round *round = &in->job->program->rounds[number - 1];
    const size_t *lengths = in->job->layout.lengths;
    in->start = slice / 2 * (lengths[0] + lengths[1]) + slice % 2 * lengths[0];
    in->length = lengths[slice % 2];
    in->round = number;
    in->posted = 0;
    ROUNDEL_TRY_MPI(post_all(in, &round->in, in->inbox, post_receive));
    in->receives = in->posted;
    return post_all(in, &round->out, in->outbox, post_send);
}

static int take_cell(const lane *in, const roundel_cell *cell, const char *boxed, bool packed)
{
    const roundel_mpi_job *job = in->job;
    const span where = span_of(in, cell->block, cell->part);
    char *home = home_of(in, cell, where);
    if (home && packed)
        memcpy(home, boxed, where.size);
    if (!cell->adds || where.size == 0)
        return MPI_SUCCESS;
    return PMPI_Reduce_local(cell->opens ? job->input + where.offset : boxed,
                             nth_cell(in, in->sums, cell->slot), (int)(where.size / job->element),
                             job->type, job->op);
}

/* Goes by the schedule's order, not by that of arrival, which is what makes sums repeatable. */
static int take_all(const lane *in, const roundel_traffic *traffic)
{
    const roundel_haul *hauls = in->job->program->hauls + traffic->first_haul;
    for (const roundel_haul *haul = hauls; haul < hauls + traffic->haul_count; haul++)
        for (uint32_t skipped = 0; skipped < haul->count; skipped += in->job->layout.bundle) {
            const message it = message_at(in, traffic, haul, skipped, in->inbox);
            for (uint32_t i = 0; i < it.count; i++)
                ROUNDEL_TRY_MPI(take_cell(in, &it.cells[i], nth_cell(in, it.box, i), it.count > 1));
        }
    return MPI_SUCCESS;
}

/* By now the slice's input has all been read, so the output may overlap it. */
static void deliver_sum(const lane *in)
{
    const roundel_mpi_job *job = in->job;
    const roundel_program *program = job->program;
    const bool alone = program->outline.collective == ROUNDEL_REDUCE_SCATTER;
    const size_t shift = alone ? (size_t)job->rank * job->count * job->element : 0;
    for (unsigned part = 0; part < program->outline.parts; part++) {
        const span where = span_of(in, (uint32_t)job->rank, part);
        if (where.size > 0)
            memcpy(job->output + (where.offset - shift),
                   nth_cell(in, in->sums, program->own_slots[part]), where.size);
    }
}

static int await_round(lane *in)
{
    for (int i = 0; i < in->posted; i++) {
        MPI_Status status;
        int size = 1;
        ROUNDEL_TRY_MPI(PMPI_Wait(&in->requests[i], &status));
        if (i < in->receives)
            PMPI_Get_count(&status, MPI_BYTE, &size);
        in->job->spoiled |= size == 0;
    }
    return MPI_SUCCESS;
}

/* An operation that fails on a rank spoils the job, so that the rank still sees it through. */
static int finish_round(lane *in, int *failure)
{
    roundel_mpi_job *job = in->job;
    if (in->round == 0)
        return MPI_SUCCESS;
    ROUNDEL_TRY_MPI(await_round(in));
    if (!job->spoiled) {
        *failure = take_all(in, &job->program->rounds[in->round - 1].in);
        job->spoiled = *failure != MPI_SUCCESS;
    }
    if (!job->spoiled && in->round == job->program->summed_after)
        deliver_sum(in);
    return MPI_SUCCESS;
}

int roundel_execute(roundel_mpi_job *job)
{
    const roundel_mpi_layout *layout = &job->layout;
    lane lanes[ROUNDEL_MOST_LANES];
    for (unsigned i = 0; i < layout->lanes; i++) {
        char *scratch = job->scratch + i * layout->lane_size;
        lanes[i] = (lane){job, scratch + layout->inbox, scratch + layout->outbox,
                          scratch + layout->sums, .requests = (void *)scratch};
    }
    int failure = MPI_SUCCESS;
    for (size_t first = 0; first < layout->slices; first += layout->lanes)
        for (uint32_t round = 1; round <= job->program->outline.rounds; round++)
            for (unsigned i = 0; i < layout->lanes; i++) {
                ROUNDEL_TRY_MPI(finish_round(&lanes[i], &failure));
                ROUNDEL_TRY_MPI(start_round(&lanes[i], first + i, round));
            }
    for (unsigned i = 0; i < layout->lanes; i++)
        ROUNDEL_TRY_MPI(finish_round(&lanes[i], &failure));
    return failure;
}
