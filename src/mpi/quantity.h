/* Numbers with units, such as 0.5us, 25GB/s and 64KiB. */
#ifndef ROUNDEL_MPI_QUANTITY_H
#define ROUNDEL_MPI_QUANTITY_H

#include <roundel/base.h>

typedef enum {
    ROUNDEL_SECONDS,
    ROUNDEL_BYTES,
    ROUNDEL_BYTES_A_SECOND,
} roundel_dimension;

/* Reads a quantity that is not negative from the start of `*text`, whatever the locale, and moves
 * `*text` past it and past the comma or spaces that follow. */
roundel_status roundel_quantity_read(const char **text, roundel_dimension dimension, double *value,
                                     roundel_error *error);

#endif
