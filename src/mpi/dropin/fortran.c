/* Fortran's names for the calls whose bindings go straight to PMPI, and so past calls.c: all of
 * Open MPI's, and the start of MPICH's mpi_f08. The error argument is optional in mpi_f08. */
#include "mpi/dropin/dropin.h"

#ifndef SMPI_SHARED_MALLOC

/* Exports the function NAME under the names that compilers give mpi_NAME. */
#define ALIAS(function, name) \
    ROUNDEL_EXPORT __typeof__(function)(name) __attribute__((alias(#function)))
#ifdef OPEN_MPI
#define BIND(name)               \
    ALIAS(name, mpi_##name##_);  \
    ALIAS(name, mpi_##name##__); \
    ALIAS(name, mpi_##name##_f08_)
#else
#define BIND(name) ALIAS(name, mpi_##name##_f08_)
#endif

static void give(MPI_Fint *error, int code)
{
    if (error)
        *error = code;
}

static void init(MPI_Fint *error)
{
    give(error, MPI_Init(NULL, NULL));
}
BIND(init);

static void init_thread(const MPI_Fint *required, MPI_Fint *provided, MPI_Fint *error)
{
    give(error, MPI_Init_thread(NULL, NULL, *required, provided));
}
BIND(init_thread);

#ifdef OPEN_MPI

/* Fortran's MPI_IN_PLACE and MPI_BOTTOM are the addresses of these. An Open MPI that names them
 * otherwise was built for a compiler that does not call the names above. */
ROUNDEL_EXPORT extern int mpi_fortran_in_place_ __attribute__((weak));
ROUNDEL_EXPORT extern int mpi_fortran_bottom_ __attribute__((weak));

static void *buffer(void *address)
{
    if (address == &mpi_fortran_in_place_)
        return MPI_IN_PLACE;
    return address == &mpi_fortran_bottom_ ? MPI_BOTTOM : address;
}

static void allgather(void *sendbuf, const MPI_Fint *sendcount, const MPI_Fint *sendtype,
                      void *recvbuf, const MPI_Fint *recvcount, const MPI_Fint *recvtype,
                      const MPI_Fint *comm, MPI_Fint *error)
{
    give(error,
         MPI_Allgather(buffer(sendbuf), *sendcount, PMPI_Type_f2c(*sendtype), buffer(recvbuf),
                       *recvcount, PMPI_Type_f2c(*recvtype), PMPI_Comm_f2c(*comm)));
}
BIND(allgather);

static void allreduce(void *sendbuf, void *recvbuf, const MPI_Fint *count, const MPI_Fint *type,
                      const MPI_Fint *op, const MPI_Fint *comm, MPI_Fint *error)
{
    give(error, MPI_Allreduce(buffer(sendbuf), buffer(recvbuf), *count, PMPI_Type_f2c(*type),
                              PMPI_Op_f2c(*op), PMPI_Comm_f2c(*comm)));
}
BIND(allreduce);

static void reduce_scatter_block(void *sendbuf, void *recvbuf, const MPI_Fint *count,
                                 const MPI_Fint *type, const MPI_Fint *op, const MPI_Fint *comm,
                                 MPI_Fint *error)
{
    give(error,
         MPI_Reduce_scatter_block(buffer(sendbuf), buffer(recvbuf), *count, PMPI_Type_f2c(*type),
                                  PMPI_Op_f2c(*op), PMPI_Comm_f2c(*comm)));
}
BIND(reduce_scatter_block);

static void reduce_scatter(void *sendbuf, void *recvbuf, const MPI_Fint *counts,
                           const MPI_Fint *type, const MPI_Fint *op, const MPI_Fint *comm,
                           MPI_Fint *error)
{
    give(error, MPI_Reduce_scatter(buffer(sendbuf), buffer(recvbuf), counts, PMPI_Type_f2c(*type),
                                   PMPI_Op_f2c(*op), PMPI_Comm_f2c(*comm)));
}
BIND(reduce_scatter);

#endif
#endif
