/* A fabric's diameter, degrees and lower bound. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "fabric/fabric.h"

#include <string.h>

/* The `far` nodes that are at least `distance` away send nothing that arrives before round
 * `distance`, and from then on their packets queue for the node's links. */
static void raise_bound(roundel_fabric *fabric, uint32_t distance, uint32_t far, unsigned degree)
{
    const uint32_t rounds = distance - 1 + (uint32_t)roundel_ceil_div(far, degree);
    fabric->bound = ROUNDEL_MAX(fabric->bound, rounds);
    fabric->diameter = ROUNDEL_MAX(fabric->diameter, distance);
}

static uint32_t reach(const roundel_axis *axis)
{
    return axis->wraps ? axis->size / 2 : axis->size - 1;
}

/* Turns the counts of nodes within each distance of a corner into those with one more axis. Going
 * down, each sum reads only entries that are still the old ones. */
static void extend_by_axis(uint32_t *within, uint32_t diameter, const roundel_axis *axis)
{
    const uint32_t up = reach(axis), down = axis->size - 1 - up;
    for (uint32_t d = 1; d <= diameter; d++)
        within[d] += within[d - 1]; /* may wrap around, which the differences undo */
    for (uint32_t d = diameter; d > 0; d--)
        within[d] += within[d - 1] - (d > up ? within[d - up - 1] : 0) -
                     (d > down ? within[d - down - 1] : 0);
}

/* In a grid no node is worse off than the corner. */
static roundel_status measure_grid(roundel_fabric *grid, roundel_error *error)
{
    uint32_t diameter = 0, *within;
    for (unsigned k = 0; k < grid->axis_count; k++) {
        const roundel_axis *axis = &grid->axes[k];
        const uint32_t links = axis->wraps && axis->size > 1 ? axis->size : axis->size - 1;
        grid->link_count += 2 * (uint64_t)links * (grid->nodes / axis->size);
        diameter += reach(axis);
    }
    grid->most_ports = 2 * grid->axis_count;
    grid->least_degree = roundel_fabric_degree(grid, 0);

    ROUNDEL_TRY(ROUNDEL_ALLOCATE(within, diameter + 1U, error));
    for (uint32_t d = 0; d <= diameter; d++)
        within[d] = 1;
    for (unsigned k = 0; k < grid->axis_count; k++)
        extend_by_axis(within, diameter, &grid->axes[k]);
    for (uint32_t d = 1; d <= diameter; d++)
        raise_bound(grid, d, grid->nodes - within[d - 1], grid->least_degree);
    free(within);
    return ROUNDEL_OK;
}

/* Breadth-first searches from 64 roots at once, one bit each. */
typedef struct {
    uint64_t *seen, *front, *next;
    uint32_t first_root, roots;
    uint32_t far[64];
} search;

/* Moves every front on by one link, and says whether any reached a new node. */
static bool advance(const roundel_fabric *fabric, search *all)
{
    bool moved = false;
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        uint64_t fresh = 0;
        for (uint32_t i = fabric->first_link[node]; i < fabric->first_link[node + 1]; i++)
            if (fabric->links[i].node != ROUNDEL_NO_NODE)
                fresh |= all->front[fabric->links[i].node];
        fresh &= ~all->seen[node];
        all->seen[node] |= all->next[node] = fresh;
        moved |= fresh != 0;
        for (; fresh; fresh &= fresh - 1)
            all->far[__builtin_ctzll(fresh)]--;
    }
    memcpy(all->front, all->next, fabric->nodes * sizeof *all->front);
    return moved;
}

static void search_from_roots(roundel_fabric *fabric, search *all)
{
    unsigned degrees[64] = {0};
    memset(all->seen, 0, 2 * (size_t)fabric->nodes * sizeof *all->seen);
    for (uint32_t i = 0; i < all->roots; i++) {
        const uint32_t root = all->first_root + i;
        all->seen[root] = all->front[root] = (uint64_t)1 << i;
        all->far[i] = fabric->nodes - 1;
        degrees[i] = roundel_fabric_degree(fabric, root);
    }
    uint32_t distance = 1;
    do {
        for (uint32_t i = 0; i < all->roots; i++)
            if (all->far[i] > 0 && degrees[i] > 0)
                raise_bound(fabric, distance, all->far[i], degrees[i]);
        distance++;
    } while (advance(fabric, all));
}

/* Names a node of the smaller side, where there are two. */
static roundel_status fail_pieces(const roundel_fabric *fabric, const search *all,
                                  roundel_error *error)
{
    uint32_t beyond = 0;
    while (all->seen[beyond] & 1)
        beyond++;
    const bool few_beyond = 2 * all->far[0] <= fabric->nodes;
    const roundel_name lost = roundel_fabric_node_name(fabric, few_beyond ? beyond : 0);
    const roundel_name rest = roundel_fabric_node_name(fabric, few_beyond ? 0 : beyond);
    return roundel_fail(error, ROUNDEL_BAD_INPUT,
                        "the fabric is in pieces: node '%s' is cut off from node '%s'", lost.text,
                        rest.text);
}

static roundel_status measure_graph(roundel_fabric *fabric, roundel_error *error)
{
    fabric->least_degree = ROUNDEL_MOST_PORTS;
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        const unsigned degree = roundel_fabric_degree(fabric, node);
        fabric->link_count += degree;
        fabric->least_degree = ROUNDEL_MIN(fabric->least_degree, degree);
        fabric->most_ports = ROUNDEL_MAX(fabric->most_ports, roundel_fabric_ports(fabric, node));
    }
    search all = {0};
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(all.seen, 3 * (size_t)fabric->nodes, error));
    all.front = all.seen + fabric->nodes;
    all.next = all.front + fabric->nodes;
    roundel_status status = ROUNDEL_OK;
    for (; status == ROUNDEL_OK && all.first_root < fabric->nodes; all.first_root += 64) {
        all.roots = ROUNDEL_MIN(64, fabric->nodes - all.first_root);
        search_from_roots(fabric, &all);
        if (all.far[0] > 0)
            status = fail_pieces(fabric, &all, error);
    }
    free(all.seen);
    return status;
}

roundel_status roundel_fabric_measure(roundel_fabric *fabric, roundel_error *error)
{
    return fabric->links ? measure_graph(fabric, error) : measure_grid(fabric, error);
}
