/* What the tables for firmware and for hardware share: whose tables a file holds, and how they
 * number the places of <roundel/steps.h>. */
#ifndef ROUNDEL_FORMATS_NODE_TABLES_H
#define ROUNDEL_FORMATS_NODE_TABLES_H

#include "formats/format.h"

#include <roundel/steps.h>

enum {
    ROUNDEL_TABLE_VERSION = 1,
};

/* The ports follow, as many as any node has, and then the buffers. */
enum {
    ROUNDEL_PLACE_NONE,
    ROUNDEL_PLACE_OWN,
    ROUNDEL_PLACE_MEMORY, /* where the schedule assigns no buffers */
    ROUNDEL_PLACE_PORTS,
};

typedef struct {
    uint32_t first, count; /* the nodes that have a table */
    bool shared;           /* node 0's table serves the whole torus, by translation */
    uint32_t buffers;
} roundel_node_tables;

/* Before planning, it counts the least that any schedule needs. */
roundel_node_tables roundel_node_tables_of(const roundel_export_job *job);

/* A round of a node's table. */
typedef struct {
    roundel_step step;
    uint32_t node;
    unsigned ports, most_ports; /* of this node, and of any */
} roundel_table_round;

/* Calls `visit` for every round of every table in turn, or until `out` has an error. */
roundel_status roundel_node_tables_walk(const roundel_export_job *job, FILE *out,
                                        void (*visit)(void *, const roundel_table_round *),
                                        void *context, roundel_error *error);

/* Turns the place of a send or keep into the tables' number for it. */
static inline uint32_t roundel_table_place(const roundel_table_round *round, uint32_t place)
{
    if (place >= ROUNDEL_OWN)
        return place == ROUNDEL_OWN ? ROUNDEL_PLACE_OWN : ROUNDEL_PLACE_MEMORY;
    return ROUNDEL_PLACE_PORTS + place +
           (place < round->ports ? 0 : round->most_ports - round->ports);
}

/* Writes a line of words for a comment: what the tables do, and whose they are. */
void roundel_node_tables_describe(const roundel_export_job *job, FILE *out);

#endif
