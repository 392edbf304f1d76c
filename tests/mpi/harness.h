/* What the tests that run on several ranks share. They judge roundel by the MPI's own results. */
#ifndef ROUNDEL_TESTS_MPI_HARNESS_H
#define ROUNDEL_TESTS_MPI_HARNESS_H

#include <roundel/mpi.h>

#define CHECK(condition) ((condition) ? (void)0 : give_up(#condition, __FILE__, __LINE__))
#define CHECK_MPI(call) CHECK((call) == MPI_SUCCESS)

/* Says what this thread is testing, for the message of a check that fails. */
void describe(const char *format, ...) __attribute__((format(printf, 1, 2)));
_Noreturn void give_up(const char *condition, const char *file, int line);

int rank_in(MPI_Comm comm);
int size_of(MPI_Comm comm);

/* Bytes that depend on the seed alone, to be freed with free(). */
void *noise(size_t size, uint64_t seed);

/* Collective over the world. Runs `test` on its first `ranks` ranks, while the others sleep. */
void on_first(int ranks, void (*test)(MPI_Comm comm, const void *argument), const void *argument);

typedef enum {
    ALLGATHER,
    REDUCE_SCATTER_BLOCK,
    REDUCE_SCATTER,
    ALLREDUCE,
    CALL_KINDS,
} call_kind;

/* A call whose arguments are the same on all ranks. `count` is as MPI takes it. */
typedef struct {
    call_kind kind;
    int count;
    MPI_Datatype type;
    MPI_Op op;
    bool in_place;
} call;

/* Makes the call on noise through `handle`, or through MPI's name for it if that is NULL, and then
 * through PMPI. Checks that the results are the same, and that nothing else was written. */
void compare(call it, MPI_Comm comm, roundel_comm *handle);

/* Visits blocks of up to `largest` bytes, and checks that each is shown once and whole. */
roundel_status check_visit(MPI_Comm comm, roundel_comm *handle, size_t largest);

#endif
