/* Picking how to run a call, from figures that all ranks share. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "mpi/comm.h"

#include <math.h>
#include <roundel/plan.h>

static roundel_minimize goal_of(roundel_route route)
{
    return route == ROUNDEL_BY_LATENCY ? ROUNDEL_MINIMIZE_LATENCY : ROUNDEL_MINIMIZE_BUFFERS;
}

static roundel_status compile(const roundel_comm *comm, const roundel_plan_options *options,
                              roundel_program *program, roundel_error *error)
{
    roundel_schedule *schedule;
    ROUNDEL_TRY(roundel_plan(comm->fabric, options, &schedule, error));
    const roundel_status status =
        roundel_program_compile(program, schedule, comm->node, comm->rank_at, error);
    roundel_schedule_free(schedule);
    return status;
}

/* Takes the most over all ranks of each round's load and of the room that the program needs. */
static int pool_figures(const roundel_comm *comm, roundel_contender *candidate, int *most)
{
    roundel_program *program = &candidate->program;
    uint32_t *room[] = {&program->slots, &program->most_in, &program->most_out};
    const uint32_t rounds = program->outline.rounds;
    for (uint32_t i = 0; i < rounds; i++) {
        const roundel_traffic *in = &program->rounds[i].in;
        for (uint32_t k = 0; k < in->haul_count; k++)
            most[i] = ROUNDEL_MAX(most[i], (int)program->hauls[in->first_haul + k].count);
    }
    for (size_t i = 0; i < ROUNDEL_LENGTH(room); i++)
        most[rounds + i] = (int)*room[i];
    ROUNDEL_TRY_MPI(
        PMPI_Allreduce(MPI_IN_PLACE, most, (int)rounds + 3, MPI_INT, MPI_MAX, comm->parent));
    for (size_t i = 0; i < ROUNDEL_LENGTH(room); i++)
        *room[i] = (uint32_t)most[rounds + i];
    candidate->effort = (roundel_effort){.rounds = rounds};
    for (uint32_t i = 0; i < rounds; i++)
        candidate->effort.load += most[i];
    candidate->effort.load /= program->outline.parts;
    return MPI_SUCCESS;
}

static void plan(roundel_comm *comm, roundel_collective collective, roundel_route route)
{
    roundel_contender *candidate = &comm->candidates[collective][route];
    const roundel_plan_options options = {.collective = collective, .minimize = goal_of(route)};
    int *most = NULL;
    roundel_status status = compile(comm, &options, &candidate->program, NULL);
    const uint32_t rounds = candidate->program.outline.rounds;
    if (status == ROUNDEL_OK)
        status = ROUNDEL_ALLOCATE(most, rounds + 3U, NULL);
    status = roundel_agree(comm->parent, status, rounds, NULL);
    if (status == ROUNDEL_OK)
        status = roundel_mpi_status(pool_figures(comm, candidate, most), NULL);
    free(most);
    candidate->state = status == ROUNDEL_OK ? ROUNDEL_PLANNED : ROUNDEL_UNPLANNABLE;
    if (status != ROUNDEL_OK)
        roundel_program_free(&candidate->program);
}

/* A schedule that is not planned yet is judged by its bound, so the choice that stands in the end
 * does not depend on the calls that came before. */
roundel_route roundel_comm_favourite(const roundel_comm *comm, roundel_collective collective,
                                     double block)
{
    const roundel_tuning *tuning = &comm->tuning;
    if (tuning->method == ROUNDEL_METHOD_MPI)
        return ROUNDEL_PASSED_ASKED;
    if (block == 0 || comm->fabric->nodes == 1)
        return ROUNDEL_PASSED_SMALL;

    const bool chooses = tuning->method == ROUNDEL_METHOD_AUTO;
    const roundel_model *model =
        collective == ROUNDEL_ALLGATHER ? &tuning->measured : &tuning->stated;
    double least = chooses ? roundel_model_stock(model, comm->fabric, collective, block) : INFINITY;
    roundel_route best = ROUNDEL_PASSED_SMALL;
    for (roundel_route route = ROUNDEL_BY_LATENCY; route <= ROUNDEL_BY_BUFFERS; route++) {
        const roundel_contender *candidate = &comm->candidates[collective][route];
        const roundel_effort effort =
            candidate->state == ROUNDEL_PLANNED
                ? candidate->effort
                : roundel_effort_bound(comm->fabric, collective, goal_of(route));
        const double seconds = roundel_model_schedule(model, comm->fabric, effort, block);
        if (seconds >= least || !(chooses || tuning->method == (roundel_method)route))
            continue;
        if (candidate->state != ROUNDEL_UNPLANNABLE) {
            least = seconds;
            best = route;
        } else if (best == ROUNDEL_PASSED_SMALL) {
            best = ROUNDEL_PASSED_RESOURCES;
        }
    }
    return best;
}

roundel_route roundel_comm_prepare(roundel_comm *comm, roundel_collective collective,
                                   roundel_mpi_job *job)
{
    const double block = (double)(job->total * job->element) / comm->fabric->nodes;
    roundel_route route;
    for (;; plan(comm, collective, route)) {
        route = roundel_comm_favourite(comm, collective, block);
        if (!roundel_route_is_served(route))
            return route;
        if (roundel_comm_connect(comm, NULL) != ROUNDEL_OK)
            return ROUNDEL_PASSED_RESOURCES;
        if (comm->candidates[collective][route].state == ROUNDEL_PLANNED)
            break;
    }
    const roundel_contender *chosen = &comm->candidates[collective][route];
    const roundel_model *model = &comm->tuning.measured;
    job->program = &chosen->program;
    job->layout = roundel_layout_make(
        job->program, job->count, job->element, roundel_model_grain(model, comm->fabric),
        roundel_model_overlaps(model, comm->fabric, chosen->effort, block));
    if (roundel_comm_reserve(comm, job->layout.lanes * job->layout.lane_size, NULL) != ROUNDEL_OK)
        return ROUNDEL_PASSED_RESOURCES;
    job->scratch = comm->scratch;
    job->channel = comm->channel;
    job->rank = comm->rank;
    return route;
}
