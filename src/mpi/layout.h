/* How one call's blocks are cut up, which every rank works out alike.
 *
 * The schedule cuts a block into parts, and the layout cuts every part into slices. Slice k of all
 * parts of all blocks is a small collective of its own, and a few of those run at once, each in a
 * lane. So a piece is forwarded as soon as it arrives, while the other lanes keep the links busy,
 * and the order of a sum does not depend on the slicing. Short and long slices alternate, so that
 * lanes fall out of step even on links that share themselves fairly, and do not all wait at once.
 */
#ifndef ROUNDEL_MPI_LAYOUT_H
#define ROUNDEL_MPI_LAYOUT_H

#include "mpi/model.h"
#include "mpi/program.h"

enum {
    ROUNDEL_MOST_LANES = 4
};

typedef struct {
    size_t part;       /* in elements; the last may be shorter */
    size_t lengths[2]; /* of even and of odd slices, likewise */
    size_t slices;     /* of a part */
    unsigned lanes;
    uint32_t bundle; /* cells a message. A lone cell is sent from where it lies, the rest packed. */

    /* A lane's scratch memory in bytes: its requests come first, and then these. */
    size_t inbox, outbox, sums, lane_size;
} roundel_mpi_layout;

/* For blocks of `count` elements of `element` bytes. With `overlaps` there are two lanes or more.
 */
roundel_mpi_layout roundel_layout_make(const roundel_program *program, size_t count, size_t element,
                                       roundel_grain grain, bool overlaps);

/* Rounds a size up, so that what follows it starts a cache line. */
static inline size_t roundel_padded(size_t size)
{
    return (size + 63) / 64 * 64;
}

#endif
