#include "mpi/datatype.h"

#include "base/arithmetic.h"

int64_t roundel_type_bytes(MPI_Datatype type, int64_t count)
{
    MPI_Count size;
    if (count < 0 || type == MPI_DATATYPE_NULL || PMPI_Type_size_x(type, &size) != MPI_SUCCESS ||
        size < 0)
        return -1;
    return (int64_t)ROUNDEL_MIN(roundel_capped_mul((uint64_t)size, (uint64_t)count), INT64_MAX);
}

/* A type that was made with MPI 4's large counts answers only to calls with them, and is not looked
 * into. */
static int combiner_of(MPI_Datatype type)
{
    int combiner = MPI_UNDEFINED;
#if MPI_VERSION >= 4
    MPI_Count integers, addresses, large_counts = 0, types;
    PMPI_Type_get_envelope_c(type, &integers, &addresses, &large_counts, &types, &combiner);
    return large_counts > 0 ? MPI_UNDEFINED : combiner;
#else
    int integers, addresses, types;
    PMPI_Type_get_envelope(type, &integers, &addresses, &types, &combiner);
    return combiner;
#endif
}

/* Fortran's selected kinds count as predefined too. */
bool roundel_type_is_named(MPI_Datatype type)
{
    const int combiner = combiner_of(type);
    return combiner == MPI_COMBINER_NAMED || combiner == MPI_COMBINER_F90_REAL ||
           combiner == MPI_COMBINER_F90_COMPLEX || combiner == MPI_COMBINER_F90_INTEGER;
}

/* The type that this one merely repeats or copies, or else MPI_DATATYPE_NULL. */
static MPI_Datatype repeated_in(MPI_Datatype type)
{
    const int combiner = combiner_of(type);
    MPI_Datatype inner = MPI_DATATYPE_NULL;
    int count;
    MPI_Aint none;
    if (combiner == MPI_COMBINER_CONTIGUOUS || combiner == MPI_COMBINER_DUP)
        PMPI_Type_get_contents(type, combiner == MPI_COMBINER_CONTIGUOUS, 0, 1, &count, &none,
                               &inner);
    return inner;
}

/* Equal size and extent alone prove nothing of a derived type, which may list its fields in any
 * order. */
bool roundel_type_is_plain(MPI_Datatype type)
{
    for (bool ours = false; !roundel_type_is_named(type); ours = true) {
        MPI_Datatype inner = repeated_in(type);
        if (ours)
            PMPI_Type_free(&type);
        if (inner == MPI_DATATYPE_NULL)
            return false;
        type = inner;
    }
    MPI_Aint start, extent;
    PMPI_Type_get_extent(type, &start, &extent);
    return start == 0 && extent == roundel_type_bytes(type, 1);
}
