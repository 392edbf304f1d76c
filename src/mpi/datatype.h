/* What roundel needs to know of MPI's datatypes. */
#ifndef ROUNDEL_MPI_DATATYPE_H
#define ROUNDEL_MPI_DATATYPE_H

#include <roundel/mpi.h>

/* The bytes of data in `count` elements, or -1 if either argument is not valid. */
int64_t roundel_type_bytes(MPI_Datatype type, int64_t count);

bool roundel_type_is_named(MPI_Datatype type);

/* Whether an array of the type is its bytes in order, with no gaps. False where that is in doubt.
 */
bool roundel_type_is_plain(MPI_Datatype type);

#endif
