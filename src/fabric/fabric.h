/* The inside of a fabric.
 *
 * A whole grid is only its shape, and its links are arithmetic. Any other fabric lists its links.
 * A *place* is a node of the fabric as it was before anything went down. */
#ifndef ROUNDEL_FABRIC_FABRIC_H
#define ROUNDEL_FABRIC_FABRIC_H

#include <roundel/fabric.h>

typedef enum {
    ROUNDEL_TORUS,
    ROUNDEL_MESH,
    ROUNDEL_CYLINDER,
    ROUNDEL_GRAPH,
} roundel_shape;

typedef struct {
    uint32_t size, stride;
    bool wraps;
} roundel_axis;

/* The far end of a port's link. */
typedef struct {
    uint32_t node; /* or ROUNDEL_NO_NODE */
    uint32_t port;
} roundel_link;

struct roundel_fabric {
    roundel_shape shape;
    unsigned axis_count; /* 0 for a graph */
    roundel_axis axes[ROUNDEL_MOST_AXES];
    uint32_t nodes, places;
    char name[160];

    /* NULL for a whole grid. Node v has links[first_link[v]] up to links[first_link[v + 1]]. */
    roundel_link *links;
    uint32_t *first_link;

    /* NULL if nothing is down. */
    char *down;
    uint32_t *place_of, *node_at;

    /* NULL for a grid. The names are by place, and each row of the file is two places. */
    roundel_name *names;
    uint32_t (*rows)[2];
    size_t row_count;

    /* Translation along the wrapped axes of a whole grid maps it onto itself. Those axes come last,
     * so each run of `period` nodes is alike. It is 1 for other fabrics. */
    uint32_t period;

    uint32_t diameter, bound;
    unsigned least_degree, most_ports;
    uint64_t link_count; /* each way counts */
};

/* Makes a whole grid. */
roundel_status roundel_fabric_grid(roundel_shape shape, const uint32_t *sizes, unsigned axis_count,
                                   roundel_fabric **fabric, roundel_error *error);

/* The last step in making any fabric: takes down what `down` lists, and finds the bounds. It hands
 * `draft` on to `*fabric`, or frees it on failure. */
roundel_status roundel_fabric_finish(roundel_fabric *draft, const char *down,
                                     roundel_fabric **fabric, roundel_error *error);
roundel_status roundel_fabric_take_down(roundel_fabric *fabric, const char *down,
                                        roundel_error *error);
roundel_status roundel_fabric_measure(roundel_fabric *fabric, roundel_error *error);

/* Whether the two have the same nodes, with the same links at the same ports. */
bool roundel_fabric_equal(const roundel_fabric *a, const roundel_fabric *b);

/* The links that a node has. */
unsigned roundel_fabric_degree(const roundel_fabric *fabric, uint32_t node);

/* The order of nodes' names: blind to letter case, with runs of digits by their value. */
int roundel_name_compare(const char *a, const char *b);

/* The place of that name, or ROUNDEL_NO_NODE. */
uint32_t roundel_fabric_find_place(const roundel_fabric *fabric, const char *name);

static inline bool roundel_fabric_is_whole(const roundel_fabric *fabric, roundel_shape shape)
{
    return fabric->shape == shape && !fabric->down;
}

static inline uint32_t roundel_fabric_place(const roundel_fabric *fabric, uint32_t node)
{
    return fabric->place_of ? fabric->place_of[node] : node;
}

static inline uint32_t roundel_axis_coordinate(const roundel_axis *axis, uint32_t place)
{
    return place / axis->stride % axis->size;
}

/* The link at a port that the node has. */
static inline roundel_link roundel_fabric_link(const roundel_fabric *fabric, uint32_t node,
                                               unsigned port)
{
    if (fabric->links)
        return fabric->links[fabric->first_link[node] + port];
    const roundel_axis *axis = &fabric->axes[port / 2];
    const bool up = port % 2 == 0;
    const uint32_t span = (axis->size - 1) * axis->stride;
    if (roundel_axis_coordinate(axis, node) != (up ? axis->size - 1 : 0))
        return (roundel_link){up ? node + axis->stride : node - axis->stride, port ^ 1};
    if (axis->wraps && axis->size > 1)
        return (roundel_link){up ? node - span : node + span, port ^ 1};
    return (roundel_link){ROUNDEL_NO_NODE, 0};
}

/* Where `node` goes under the translation, along the wrapped axes, that takes `from` to `to`. */
uint32_t roundel_fabric_translate(const roundel_fabric *fabric, uint32_t node, uint32_t from,
                                  uint32_t to);

#endif
