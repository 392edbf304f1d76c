/* A fabric: nodes, and the two-way links between their ports.
 *
 * A grid's nodes are numbered row-major. Port 2k steps up axis k, and port 2k+1 down. A wrapped
 * axis of size 2 has two links between its nodes, and an axis of size 1 has none. A graph's nodes
 * are numbered in the natural order of their names (gpu2 before gpu10), and its ports in the order
 * of the file's rows. Nodes that are down get no number: the rest close ranks, and keep their
 * names and ports. A fabric never changes, so threads may share it. */
#ifndef ROUNDEL_FABRIC_H
#define ROUNDEL_FABRIC_H

#include <roundel/base.h>

#define ROUNDEL_NO_NODE UINT32_MAX

enum {
    ROUNDEL_MOST_AXES = 12,
    ROUNDEL_MOST_NODES = 1 << 26,     /* of a grid with nothing down */
    ROUNDEL_MOST_GRAPH_NODES = 11585, /* of any other fabric: its N^2 transfers are all listed */
    ROUNDEL_MOST_PORTS = 1024,        /* of a node */
    ROUNDEL_NAME_SIZE = 128,          /* of a node's name, with its final zero */
};

typedef struct roundel_fabric roundel_fabric;

/* Makes a fabric from `torus:16x8` (or `16x8`), `mesh:8x8`, `cylinder:8x16` (the last axis wraps)
 * or `graph:FILE`, a table with the columns a and b and a link a row.
 *
 * `down` is NULL, or lists with commas what has failed: a node `5`, a link `5-6`, or the link at a
 * node's port `5:2`. A fabric in pieces is refused. */
ROUNDEL_API roundel_status roundel_fabric_parse(const char *text, const char *down,
                                                roundel_fabric **fabric, roundel_error *error);

/* Accepts NULL. */
ROUNDEL_API void roundel_fabric_free(roundel_fabric *fabric);

/* Such as `torus:16x8`, or `graph`. */
ROUNDEL_API const char *roundel_fabric_name(const roundel_fabric *fabric);

ROUNDEL_API uint32_t roundel_fabric_nodes(const roundel_fabric *fabric);

/* How many ports a node has, those with no link included. */
ROUNDEL_API unsigned roundel_fabric_ports(const roundel_fabric *fabric, uint32_t node);

/* The node behind a port, or ROUNDEL_NO_NODE. */
ROUNDEL_API uint32_t roundel_fabric_neighbor(const roundel_fabric *fabric, uint32_t node,
                                             unsigned port);

/* The longest shortest path, which bounds the rounds of any all-gather. */
ROUNDEL_API uint32_t roundel_fabric_diameter(const roundel_fabric *fabric);

/* A lower bound on the rounds of an all-gather in which a link carries one packet a round: the
 * most, over nodes and distances d, of d - 1 + ceil(nodes at least d away / links of the node). */
ROUNDEL_API uint32_t roundel_fabric_bound(const roundel_fabric *fabric);

typedef struct {
    char text[ROUNDEL_NAME_SIZE];
} roundel_name;

/* What users call a node: its name in the graph, or its number in the whole grid. */
ROUNDEL_API roundel_name roundel_fabric_node_name(const roundel_fabric *fabric, uint32_t node);

/* The node of that name, in any letter case. It fails for one that is down. */
ROUNDEL_API roundel_status roundel_fabric_find(const roundel_fabric *fabric, const char *name,
                                               uint32_t *node, roundel_error *error);

#endif
