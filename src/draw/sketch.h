/* A laid-out fabric as SVG elements. */
#ifndef ROUNDEL_DRAW_SKETCH_H
#define ROUNDEL_DRAW_SKETCH_H

#include "draw/layout.h"

/* What lies under everything: layers, and all that is down. With `wires`, the links. */
void roundel_sketch_ground(FILE *out, const roundel_layout *layout, bool wires);

/* The names of a graph's nodes. */
void roundel_sketch_names(FILE *out, const roundel_layout *layout);

/* The path data of an arc as an arrow, and as a lane that leaves room for the opposite arc. */
void roundel_sketch_arrow(FILE *out, const roundel_layout *layout, uint32_t arc);
void roundel_sketch_lane(FILE *out, const roundel_layout *layout, uint32_t arc);

/* A text element beside an arc, or beside each of its two stubs. */
void roundel_sketch_label(FILE *out, const roundel_layout *layout, uint32_t arc, const char *text);

/* Opens the group of a node, at its place and with its name as the title. The caller closes it. */
void roundel_sketch_node(FILE *out, const roundel_layout *layout, uint32_t node,
                         const char *attributes);

#endif
