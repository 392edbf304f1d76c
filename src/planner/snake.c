#include "planner/snake.h"

#include "base/array.h"

#include <string.h>

/* An axis with links, and the slice of it that the current tube takes. */
typedef struct {
    uint32_t size, stride;
    uint32_t shift; /* the reflection takes x to -x - shift */
    bool halved;    /* the snake stays on one side of the middle slice */
    uint32_t first, width;
} sliced_axis;

/* Tubes run along the first axis. The last changes most slowly. */
typedef struct {
    sliced_axis axes[ROUNDEL_MOST_AXES];
    unsigned axis_count;
    uint32_t *ranks; /* by node */
    uint32_t next_rank;
    roundel_snake *snake;
} walk;

static void swap_axes(walk *w, unsigned i, unsigned j)
{
    const sliced_axis axis = w->axes[i];
    w->axes[i] = w->axes[j];
    w->axes[j] = axis;
}

/* The slice round coordinate 0, which is its own mirror image unless the axis is shifted. */
static void slice_middle(sliced_axis *axis)
{
    axis->first = axis->size - 1;
    if (axis->size == 4 || axis->size == 5) /* three would leave a slice one node thin */
        axis->width = axis->halved ? axis->size : axis->size - 2;
    else
        axis->width = ROUNDEL_MIN(axis->size, 3);
}

/* Slices are two wide, or three to end at `end`. */
static void slice_from(sliced_axis *axis, uint32_t first, uint32_t end)
{
    axis->first = first;
    axis->width = end - first == 3 ? 3 : 2;
}

/* Moves on round the axis. If it is halved, no slice but the middle one overlaps its image. */
static void slice_next(sliced_axis *axis)
{
    const uint32_t size = axis->size, first = (axis->first + axis->width) % size;
    if (first == size - 1)
        slice_middle(axis);
    else
        slice_from(axis, first, axis->halved && first <= size / 2 ? size / 2 + 1 : size - 1);
}

/* Shifting an even axis by one leaves the reflection no fixed point. The longest such axis goes
 * last, and the longest of the others first. */
static void arrange_axes(walk *w, const roundel_fabric *torus)
{
    for (const roundel_axis *axis = torus->axes; axis < torus->axes + torus->axis_count; axis++)
        if (axis->size > 1)
            w->axes[w->axis_count++] = (sliced_axis){.size = axis->size, .stride = axis->stride};
    const unsigned last = w->axis_count - 1;
    for (unsigned i = 0; i < last; i++)
        if (w->axes[i].size % 2 == 0 &&
            (w->axes[last].size % 2 || w->axes[i].size > w->axes[last].size))
            swap_axes(w, i, last);
    w->axes[last].shift = w->axes[last].size % 2 == 0;
    for (unsigned i = 1; i < w->axis_count; i++)
        if (!w->axes[i].shift && w->axes[i].size > w->axes[0].size)
            swap_axes(w, i, 0);
    for (unsigned i = 1; i <= last; i++) {
        w->axes[i].halved = !w->axes[last].shift || w->axes[last].size == 2;
        slice_middle(&w->axes[i]);
    }
}

/* Gives the node and its image the next two ranks, unless they have theirs. */
static void rank_pair(walk *w, uint32_t node)
{
    if (w->ranks[node] != ROUNDEL_NO_NODE)
        return;
    uint32_t image = 0;
    for (const sliced_axis *axis = w->axes; axis < w->axes + w->axis_count; axis++) {
        const uint32_t x = node / axis->stride % axis->size;
        image += (axis->size - x - axis->shift) % axis->size * axis->stride;
    }
    w->ranks[image] = w->next_rank + 1;
    w->ranks[node] = w->next_rank;
    w->next_rank += 2;
}

/* Ranks the box that the current slices make, and returns how many nodes it has. */
static uint32_t walk_box(walk *w)
{
    for (uint32_t cell = 0;; cell++) {
        uint32_t node = 0, rest = cell;
        for (const sliced_axis *axis = w->axes; axis < w->axes + w->axis_count; axis++) {
            node += (axis->first + rest % axis->width) % axis->size * axis->stride;
            rest /= axis->width;
        }
        if (rest > 0)
            return cell;
        rank_pair(w, node);
    }
}

/* A tube starts with the two layers where the one before it ended, and takes them together. Were
 * either end one layer thin, the lanes along the tube would run out of work there. */
static void walk_tube(walk *w, uint32_t layers)
{
    sliced_axis *along = &w->axes[0];
    const bool is_first = w->snake->girth_count == 0;
    for (uint32_t left = layers;; along->first = (along->first + along->width) % along->size) {
        const bool opens = left == layers && !is_first;
        along->width = left == 2 || opens ? 2 + (left == 3) : 1;
        const uint32_t girth = walk_box(w) / along->width;
        w->snake->girth = ROUNDEL_MAX(w->snake->girth, girth);
        while (w->snake->girth_count * w->snake->lanes < w->next_rank)
            w->snake->girths[w->snake->girth_count++] = girth;
        left -= along->width;
        if (left == 0)
            return;
    }
}

/* All tubes that differ from the current one on axes below `top` alone. Like a Gray code, it
 * changes one slice at a time, so that each tube lies beside the one before. */
static void walk_slab(walk *w, unsigned top)
{
    uint32_t passed[ROUNDEL_MOST_AXES] = {0};
    for (;;) {
        walk_tube(w, w->axes[0].size);
        unsigned i = 1;
        while (i < top && (passed[i] += w->axes[i].width) == w->axes[i].size)
            passed[i++] = 0;
        if (i == top)
            return;
        slice_next(&w->axes[i]);
    }
}

static void walk_half(walk *w)
{
    const unsigned last = w->axis_count - 1;
    sliced_axis *outer = &w->axes[last];
    if (!outer->halved) { /* the reflection swaps this axis's two halves */
        for (uint32_t first = 0; first < outer->size / 2; first += outer->width) {
            slice_from(outer, first, outer->size / 2);
            walk_slab(w, last);
        }
        return;
    }
    /* The middle slice of each axis is its own image, so the next axis down has to halve it. */
    walk_tube(w, w->axes[0].size / 2 + 1);
    for (unsigned i = 1; i <= last; i++) {
        sliced_axis *axis = &w->axes[i];
        for (uint32_t done = axis->width; done < axis->size; done += 2 * axis->width) {
            slice_next(axis);
            walk_slab(w, i);
        }
    }
}

static void rank_nodes(const roundel_fabric *torus, roundel_snake *snake, uint32_t *ranks)
{
    walk w = {.ranks = ranks, .snake = snake};
    memset(ranks, 0xff, torus->nodes * sizeof *ranks);
    arrange_axes(&w, torus);
    rank_pair(&w, 0);
    for (unsigned lane = 0; lane < snake->lanes; lane++) /* the first round needs all of these */
        rank_pair(&w, roundel_fabric_link(torus, 0, snake->ports[lane]).node);
    walk_half(&w);
}

roundel_status roundel_snake_lay(const roundel_fabric *torus, roundel_snake *snake,
                                 roundel_error *error)
{
    *snake = (roundel_snake){.nodes = torus->nodes};
    for (unsigned port = 0; port < torus->most_ports; port++)
        if (torus->axes[port / 2].size > 1)
            snake->ports[snake->lanes++] = (uint8_t)port;
    const size_t rank_count = roundel_snake_ranks(snake);
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(snake->neighbors, rank_count * snake->lanes, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(snake->girths, rank_count / snake->lanes + 1, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(snake->ranks, torus->nodes, error));
    uint32_t *ranks = snake->ranks;
    rank_nodes(torus, snake, ranks);
    for (uint32_t node = 0; node < torus->nodes; node++)
        for (unsigned lane = 0; lane < snake->lanes; lane++)
            snake->neighbors[(size_t)ranks[node] * snake->lanes + lane] =
                ranks[roundel_fabric_link(torus, node, snake->ports[lane]).node];
    return ROUNDEL_OK;
}

void roundel_snake_free(roundel_snake *snake)
{
    free(snake->ranks);
    free(snake->neighbors);
    free(snake->girths);
}
