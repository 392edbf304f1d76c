/* Making and freeing a handle, and what it holds. */
#include "mpi/comm.h"

#include "base/array.h"
#include "base/number.h"
#include "base/random.h"

#include <string.h>
#include <strings.h>

static bool is_set(const char *option)
{
    return option && *option;
}

static roundel_status parse_method(const char *text, roundel_method *method, roundel_error *error)
{
    static const char *const names[] = {
        [ROUNDEL_METHOD_LATENCY] = "latency",
        [ROUNDEL_METHOD_BUFFERS] = "buffers",
        [ROUNDEL_METHOD_MPI] = "mpi",
        [ROUNDEL_METHOD_AUTO] = "auto",
    };
    for (*method = 0; *method <= ROUNDEL_METHOD_AUTO; ++*method)
        if (strcasecmp(is_set(text) ? text : "auto", names[*method]) == 0)
            return ROUNDEL_OK;
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "the method must be auto, latency, buffers or mpi, not '%.40s'", text);
}

roundel_status roundel_comm_draft(MPI_Comm parent, roundel_comm **comm, roundel_error *error)
{
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(*comm, 1, error));
    (*comm)->parent = parent;
    (*comm)->channel = MPI_COMM_NULL;
    (*comm)->route = ROUNDEL_PASSED_SMALL;
    PMPI_Comm_rank(parent, &(*comm)->rank);
    (*comm)->node = (uint32_t)(*comm)->rank;
    return ROUNDEL_OK;
}

static roundel_status configure(roundel_comm *comm, const char *fabric,
                                const roundel_comm_options *options, roundel_error *error)
{
    if (!is_set(fabric))
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "no fabric is named");
    ROUNDEL_TRY(roundel_fabric_parse(fabric, options->down, &comm->own_fabric, error));
    comm->fabric = comm->own_fabric;
    int ranks;
    PMPI_Comm_size(comm->parent, &ranks);
    if (comm->fabric->nodes != (uint32_t)ranks)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "%s has %u node%s%s, but there %s %d rank%s",
                            comm->fabric->name, comm->fabric->nodes,
                            roundel_plural(comm->fabric->nodes), comm->fabric->down ? " up" : "",
                            ranks == 1 ? "is" : "are", ranks, roundel_plural((uint64_t)ranks));
    if (is_set(options->map))
        ROUNDEL_TRY(roundel_comm_read_map(comm, options->map, error));
    roundel_tuning *tuning = &comm->tuning;
    ROUNDEL_TRY(roundel_model_parse(options->model ? options->model : "", &tuning->stated, error));
    tuning->measured = tuning->stated;
    return parse_method(options->method, &tuning->method, error);
}

/* Of all that the ranks must have in common: files too may differ from host to host. */
static uint64_t digest_of(const roundel_comm *comm, bool measures)
{
    const roundel_fabric *fabric = comm->fabric;
    uint64_t figures[sizeof comm->tuning.stated / sizeof(uint64_t)];
    memcpy(figures, &comm->tuning.stated, sizeof figures);
    uint64_t digest =
        roundel_mix(comm->tuning.method | fabric->shape << 8 | (unsigned)measures << 16);
    for (size_t i = 0; i < ROUNDEL_LENGTH(figures); i++)
        digest = roundel_mix(digest + figures[i]);
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        digest = roundel_mix(digest + (uint64_t)roundel_rank_at(comm->rank_at, node));
        for (unsigned port = 0; port < roundel_fabric_ports(fabric, node); port++)
            digest = roundel_mix(digest + roundel_fabric_link(fabric, node, port).node);
    }
    return digest;
}

roundel_status roundel_comm_create(MPI_Comm parent, const char *fabric,
                                   const roundel_comm_options *options, roundel_comm **comm,
                                   roundel_error *error)
{
    int inter = 1;
    if (parent != MPI_COMM_NULL)
        PMPI_Comm_test_inter(parent, &inter);
    if (inter)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "a fabric needs an intracommunicator");

    const roundel_comm_options given = options ? *options : (roundel_comm_options){0};
    const bool measures = !is_set(given.model);
    roundel_comm *draft;
    roundel_status status = roundel_comm_draft(parent, &draft, error);
    if (status == ROUNDEL_OK)
        status = configure(draft, fabric, &given, error);
    const uint64_t digest = status == ROUNDEL_OK ? digest_of(draft, measures) : 0;
    status = roundel_agree(parent, status, digest, error);
    if (status == ROUNDEL_OK && measures && draft->tuning.method != ROUNDEL_METHOD_MPI)
        status = roundel_comm_measure(draft, &draft->tuning.measured, error);
    if (status == ROUNDEL_OK)
        *comm = draft;
    else
        roundel_comm_free(draft);
    return status;
}

void roundel_comm_free(roundel_comm *comm)
{
    if (!comm)
        return;
    if (comm->channel != MPI_COMM_NULL) {
        PMPI_Comm_free(&comm->channel);
        if (comm->channels_left)
            ++*comm->channels_left;
    }
    for (size_t i = 0; i < ROUNDEL_LENGTH(comm->candidates); i++)
        for (size_t k = 0; k < ROUNDEL_LENGTH(comm->candidates[i]); k++)
            roundel_program_free(&comm->candidates[i][k].program);
    roundel_steps_free(comm->tour_steps);
    roundel_schedule_free(comm->tour);
    roundel_fabric_free(comm->own_fabric);
    free(comm->rank_at);
    free(comm->scratch);
    free(comm);
}

/* A split, since a duplicate would run the callbacks of the user's attributes. */
static roundel_status open_channel(roundel_comm *comm, roundel_error *error)
{
    MPI_Comm channel;
    ROUNDEL_TRY(roundel_mpi_status(PMPI_Comm_split(comm->parent, 0, comm->rank, &channel), error));
    PMPI_Comm_set_errhandler(channel, MPI_ERRORS_RETURN);
    comm->channel = channel;
    return ROUNDEL_OK;
}

roundel_status roundel_comm_connect(roundel_comm *comm, roundel_error *error)
{
    if (comm->channel != MPI_COMM_NULL)
        return ROUNDEL_OK;
    if (!comm->channels_left)
        return open_channel(comm, error);
    roundel_status status = ROUNDEL_OK;
    if (--*comm->channels_left < 0)
        status = roundel_fail(error, ROUNDEL_TOO_LARGE, "too many communicators");
    status = roundel_agree(comm->parent, status, 0, error);
    if (status == ROUNDEL_OK)
        status = open_channel(comm, error);
    if (status != ROUNDEL_OK)
        ++*comm->channels_left;
    return status;
}

roundel_status roundel_comm_reserve(roundel_comm *comm, size_t scratch_size, roundel_error *error)
{
    if (scratch_size <= comm->scratch_size)
        return ROUNDEL_OK;
    free(comm->scratch);
    const roundel_status status =
        roundel_agree(comm->parent, ROUNDEL_ALLOCATE(comm->scratch, scratch_size, error), 0, error);
    comm->scratch_size = status == ROUNDEL_OK ? scratch_size : 0;
    return status;
}

roundel_route roundel_comm_route(const roundel_comm *comm)
{
    return comm->route;
}

const char *roundel_route_text(roundel_route route)
{
#define ROUTE_TEXT(name, text) text,
    static const char *const texts[] = {ROUNDEL_ROUTES(ROUTE_TEXT)};
    return (size_t)route < ROUNDEL_LENGTH(texts) ? texts[route] : "no such route";
}
