#include "mpi/layout.h"

#include "base/arithmetic.h"

#include <mpi.h>

enum {
    SCRATCH_AIM = 32 << 20 /* bytes for all lanes; slices shrink to fit */
};

/* Cuts a part into pairs of slices as 2 to 3, the longer of up to about `longest` elements. */
static void cut_pairs(roundel_mpi_layout *layout, size_t longest, size_t fitting_lanes)
{
    const size_t pairs = roundel_ceil_div(layout->part, longest + longest * 2 / 3);
    layout->lanes = pairs > 1 && fitting_lanes >= ROUNDEL_MOST_LANES ? ROUNDEL_MOST_LANES : 2;
    layout->slices = roundel_ceil_div(2 * pairs, layout->lanes) * layout->lanes;
    const size_t pair = roundel_ceil_div(layout->part, layout->slices / 2);
    layout->lengths[0] = pair * 2 / 5;
    layout->lengths[1] = pair - layout->lengths[0];
}

roundel_mpi_layout roundel_layout_make(const roundel_program *program, size_t count, size_t element,
                                       roundel_grain grain, bool overlaps)
{
    const size_t cells = (size_t)program->most_in + program->most_out + program->slots;
    const size_t longest =
        ROUNDEL_MAX(ROUNDEL_MIN(grain.piece, SCRATCH_AIM / 2 / cells) / element, 1);
    const size_t part = roundel_ceil_div(count, program->outline.parts);
    roundel_mpi_layout layout = {part, {part, part}, .slices = 1, .lanes = 1};
    if (part > longest || (overlaps && part > 1))
        cut_pairs(&layout, longest, SCRATCH_AIM / (cells * longest * element));

    const size_t cell = layout.lengths[1] * element;
    layout.bundle = cell <= grain.packed ? (uint32_t)(grain.message / cell) : 1;
    layout.inbox = roundel_padded(cells * sizeof(MPI_Request));
    layout.outbox = layout.inbox + roundel_padded(program->most_in * cell);
    layout.sums = layout.outbox + roundel_padded(program->most_out * cell);
    layout.lane_size = layout.sums + roundel_padded(program->slots * cell);
    return layout;
}
