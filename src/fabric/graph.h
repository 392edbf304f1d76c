/* Making a fabric from a list of links between named nodes. */
#ifndef ROUNDEL_FABRIC_GRAPH_H
#define ROUNDEL_FABRIC_GRAPH_H

#include <roundel/fabric.h>

enum {
    ROUNDEL_MOST_GRAPH_LINKS = 1 << 19
};

/* Starts as all zero. */
typedef struct {
    char **ends; /* two for each link */
    size_t end_count, capacity;
} roundel_graph;

roundel_status roundel_graph_add(roundel_graph *graph, const char *a, const char *b,
                                 roundel_error *error);

roundel_status roundel_graph_finish(roundel_graph *graph, const char *down, roundel_fabric **fabric,
                                    roundel_error *error);

void roundel_graph_free(roundel_graph *graph);

/* All three, for a table with the columns a and b. */
roundel_status roundel_graph_read(const char *path, const char *down, roundel_fabric **fabric,
                                  roundel_error *error);

#endif
