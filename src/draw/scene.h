/* A schedule that is ready to be drawn, and the two ways to draw it. */
#ifndef ROUNDEL_DRAW_SCENE_H
#define ROUNDEL_DRAW_SCENE_H

#include "draw/layout.h"
#include "draw/route.h"

#include <roundel/verify.h>

typedef struct {
    const roundel_schedule *schedule;
    roundel_report report;
    roundel_heading heading;
    roundel_layout layout;
    roundel_link_route route;
    uint32_t packet; /* the one to show first */
} roundel_scene;

roundel_status roundel_draw_tree(FILE *out, roundel_scene *scene, roundel_error *error);
roundel_status roundel_draw_gossip(FILE *out, roundel_scene *scene, roundel_error *error);

/* The key to a tree, in one row or two. `root` is what to call the packet's own node. */
void roundel_draw_tree_key(roundel_key key, const roundel_scene *scene, const char *root);

#endif
