/* How the ranks come to one verdict, so that none is left waiting for one that gave up. */
#ifndef ROUNDEL_MPI_AGREE_H
#define ROUNDEL_MPI_AGREE_H

#include <roundel/mpi.h>

/* Returns from the calling function if an MPI call fails. */
#define ROUNDEL_TRY_MPI(call)     \
    do {                          \
        const int code_ = (call); \
        if (code_ != MPI_SUCCESS) \
            return code_;         \
    } while (0)

/* An MPI error code as a status and a message. */
roundel_status roundel_mpi_status(int code, roundel_error *error);

/* Collective. Gives every rank the status and message of the lowest rank that failed, if any did.
 * Else it fails if their digests differ. */
roundel_status roundel_vote(MPI_Comm comm, roundel_status status, uint64_t digest,
                            roundel_error *error);

/* The same, in a form from which static analysis sees that a failure here is never outvoted. */
static inline roundel_status roundel_agree(MPI_Comm comm, roundel_status status, uint64_t digest,
                                           roundel_error *error)
{
    const roundel_status verdict = roundel_vote(comm, status, digest, error);
    return verdict == ROUNDEL_OK ? status : verdict;
}

#endif
