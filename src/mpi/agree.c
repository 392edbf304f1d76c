#include "mpi/agree.h"

#include "base/error.h"

roundel_status roundel_mpi_status(int code, roundel_error *error)
{
    if (code == MPI_SUCCESS)
        return ROUNDEL_OK;
    char text[MPI_MAX_ERROR_STRING] = "";
    int length;
    PMPI_Error_string(code, text, &length);
    return roundel_fail(error, ROUNDEL_FAILED, "MPI failed: %.400s", text);
}

static roundel_status hear_failure(MPI_Comm comm, int first, roundel_status status,
                                   roundel_error *error)
{
    struct {
        roundel_status status;
        roundel_error error;
    } failure = {status, {"a rank failed"}};
    if (status != ROUNDEL_OK && error)
        roundel_error_set(&failure.error, "%s", error->message);
    const int code = PMPI_Bcast(&failure, sizeof failure, MPI_BYTE, first, comm);
    ROUNDEL_TRY(roundel_mpi_status(code, error));
    roundel_error_set(error, "%s", failure.error.message);
    if (first > 0)
        roundel_error_locate(error, "rank %d", first);
    return failure.status;
}

roundel_status roundel_vote(MPI_Comm comm, roundel_status status, uint64_t digest,
                            roundel_error *error)
{
    int rank;
    ROUNDEL_TRY(roundel_mpi_status(PMPI_Comm_rank(comm, &rank), error));
    const int64_t folded = (int64_t)(digest % INT64_MAX);
    int64_t least[] = {status == ROUNDEL_OK ? INT64_MAX : rank, folded, -folded};
    const int code = PMPI_Allreduce(MPI_IN_PLACE, least, 3, MPI_INT64_T, MPI_MIN, comm);
    ROUNDEL_TRY(roundel_mpi_status(code, error));
    if (least[0] != INT64_MAX)
        return hear_failure(comm, (int)least[0], status, error);
    if (least[1] != -least[2])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the ranks were given different settings");
    return ROUNDEL_OK;
}
