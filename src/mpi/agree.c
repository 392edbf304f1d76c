#include "mpi/agree.h"

#include "base/error.h"

#include <limits.h>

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
    const int low = (int)(digest & INT_MAX), high = (int)(digest >> 31 & INT_MAX);
    int own[] = {status == ROUNDEL_OK ? INT_MAX : rank, low, -low, high, -high}, least[5];
    ROUNDEL_TRY(roundel_mpi_status(PMPI_Allreduce(own, least, 5, MPI_INT, MPI_MIN, comm), error));
    if (least[0] != INT_MAX)
        return hear_failure(comm, least[0], status, error);
    if (least[1] != -least[2] || least[3] != -least[4])
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the ranks were given different settings");
    return ROUNDEL_OK;
}
