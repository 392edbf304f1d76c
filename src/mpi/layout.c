#include "mpi/layout.h"

#include "base/arithmetic.h"

#include <mpi.h>

enum {
    SCRATCH_AIM = 32 << 20, /* bytes for all lanes; slices shrink to fit */
    PACKED_BELOW = 8,       /* a copy pays for cells under this fraction of a piece */
};

roundel_layout roundel_layout_make(const roundel_program *program, size_t count, size_t element,
                                   size_t piece)
{
    const size_t cells = (size_t)program->most_in + program->most_out + program->slots;
    const size_t longest = ROUNDEL_MAX(ROUNDEL_MIN(piece, SCRATCH_AIM / 2 / cells) / element, 1);

    roundel_layout layout = {.part = roundel_ceil_div(count, program->outline.parts)};
    layout.slices = roundel_ceil_div(layout.part, longest);
    const size_t fitting = ROUNDEL_MAX(SCRATCH_AIM / (cells * longest * element), 1);
    layout.lanes = (unsigned)ROUNDEL_MIN(ROUNDEL_MIN(layout.slices, fitting), ROUNDEL_MOST_LANES);
    layout.slices = roundel_ceil_div(layout.slices, layout.lanes) * layout.lanes;
    layout.slice = roundel_ceil_div(layout.part, layout.slices);

    const size_t cell = layout.slice * element;
    layout.bundle = piece / cell >= PACKED_BELOW ? (uint32_t)(piece / cell) : 1;
    layout.inbox = roundel_padded(cells * sizeof(MPI_Request));
    layout.outbox = layout.inbox + roundel_padded(program->most_in * cell);
    layout.sums = layout.outbox + roundel_padded(program->most_out * cell);
    layout.lane_size = layout.sums + roundel_padded(program->slots * cell);
    return layout;
}
