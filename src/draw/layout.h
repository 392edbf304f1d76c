/* Where a fabric's nodes and links go. Those that are down keep their places.
 *
 * A grid's last axis runs to the right, the one before it down, and the others pick a layer. Link w
 * has two arcs: 2w from ends[0] to ends[1], and 2w + 1 back. */
#ifndef ROUNDEL_DRAW_LAYOUT_H
#define ROUNDEL_DRAW_LAYOUT_H

#include "draw/svg.h"
#include "fabric/fabric.h"

typedef struct {
    uint32_t ends[2]; /* places */
    bool down;
    /* A link that wraps around or changes layer is drawn as two stubs: it leaves ends[0] along this
     * vector, and enters ends[1] along it. Zero for any other link. */
    roundel_point stub;
    double bend; /* of any other link: how far its middle lies to the right */
} roundel_wire;

typedef struct {
    const roundel_fabric *fabric;
    roundel_point size;
    roundel_point *at; /* by place */
    roundel_wire *wires;
    uint32_t wire_count;
    uint32_t *first_port, *arcs; /* the arc at a port is arcs[first_port[place] + port] */

    /* The axes that run to the right and down, or -1, and the layers that the others make. */
    int across, downward;
    uint32_t layers, layers_a_row;
    roundel_point layer_size;
    double pitch; /* between neighbours */
} roundel_layout;

enum {
    ROUNDEL_NAME_SHOWN = 18 /* characters of a node's name beside it */
};

/* Free the layout even if this fails. */
roundel_status roundel_layout_create(const roundel_fabric *fabric, roundel_layout *layout,
                                     roundel_error *error);
void roundel_layout_free(roundel_layout *layout);

/* Sets `at` and `size` for a graph whose wires are listed. */
roundel_status roundel_layout_graph(roundel_layout *layout, roundel_error *error);

/* The working node nearest to the middle of the picture, or of the middle layer. */
uint32_t roundel_layout_middle(const roundel_layout *layout);

static inline uint32_t roundel_layout_arc(const roundel_layout *layout, uint32_t node,
                                          unsigned port)
{
    return layout->arcs[layout->first_port[roundel_fabric_place(layout->fabric, node)] + port];
}

/* The place that an arc leads to. */
static inline uint32_t roundel_layout_head(const roundel_layout *layout, uint32_t arc)
{
    return layout->wires[arc / 2].ends[1 - arc % 2];
}

static inline roundel_point roundel_layout_node(const roundel_layout *layout, uint32_t node)
{
    return layout->at[roundel_fabric_place(layout->fabric, node)];
}

/* The node at a place, or ROUNDEL_NO_NODE if it is down. */
static inline uint32_t roundel_layout_node_at(const roundel_layout *layout, uint32_t place)
{
    return layout->fabric->node_at ? layout->fabric->node_at[place] : place;
}

#endif
