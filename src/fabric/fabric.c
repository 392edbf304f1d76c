#include "fabric/fabric.h"

#include "base/error.h"

#include <stdlib.h>

roundel_status roundel_fabric_finish(roundel_fabric *draft, const char *down,
                                     roundel_fabric **fabric, roundel_error *error)
{
    roundel_status status =
        down && *down ? roundel_fabric_take_down(draft, down, error) : ROUNDEL_OK;
    if (status == ROUNDEL_OK)
        status = roundel_fabric_measure(draft, error);
    if (status == ROUNDEL_OK)
        *fabric = draft;
    else
        roundel_fabric_free(draft);
    return status;
}

void roundel_fabric_free(roundel_fabric *fabric)
{
    if (!fabric)
        return;
    free(fabric->links);
    free(fabric->first_link);
    free(fabric->down);
    free(fabric->place_of);
    free(fabric->node_at);
    free(fabric->names);
    free(fabric->rows);
    free(fabric);
}

const char *roundel_fabric_name(const roundel_fabric *fabric)
{
    return fabric->name;
}

uint32_t roundel_fabric_nodes(const roundel_fabric *fabric)
{
    return fabric->nodes;
}

uint32_t roundel_fabric_diameter(const roundel_fabric *fabric)
{
    return fabric->diameter;
}

uint32_t roundel_fabric_bound(const roundel_fabric *fabric)
{
    return fabric->bound;
}

unsigned roundel_fabric_ports(const roundel_fabric *fabric, uint32_t node)
{
    if (node >= fabric->nodes)
        return 0;
    return fabric->links ? fabric->first_link[node + 1] - fabric->first_link[node]
                         : 2 * fabric->axis_count;
}

uint32_t roundel_fabric_neighbor(const roundel_fabric *fabric, uint32_t node, unsigned port)
{
    return port < roundel_fabric_ports(fabric, node) ? roundel_fabric_link(fabric, node, port).node
                                                     : ROUNDEL_NO_NODE;
}

unsigned roundel_fabric_degree(const roundel_fabric *fabric, uint32_t node)
{
    unsigned degree = 0;
    for (unsigned port = 0; port < roundel_fabric_ports(fabric, node); port++)
        degree += roundel_fabric_link(fabric, node, port).node != ROUNDEL_NO_NODE;
    return degree;
}

/* Removes the innermost coordinate from a node's number, and returns it. Divisions are most of a
 * translation's time, and the last coordinate needs none. */
static uint32_t take_coordinate(uint32_t *rest, uint32_t size, bool is_last)
{
    const uint32_t all = *rest;
    if (is_last)
        return all;
    *rest = all / size;
    return all % size;
}

uint32_t roundel_fabric_translate(const roundel_fabric *fabric, uint32_t node, uint32_t from,
                                  uint32_t to)
{
    uint32_t rest = node;
    for (unsigned k = fabric->axis_count; k-- > 0 && fabric->axes[k].wraps;) {
        const uint32_t size = fabric->axes[k].size, before = take_coordinate(&rest, size, k == 0);
        uint32_t after = before + take_coordinate(&to, size, k == 0) + size -
                         take_coordinate(&from, size, k == 0);
        after -= after >= size ? size : 0;
        after -= after >= size ? size : 0;
        node += (after - before) * fabric->axes[k].stride;
    }
    return node;
}

bool roundel_fabric_equal(const roundel_fabric *a, const roundel_fabric *b)
{
    if (a->nodes != b->nodes || a->most_ports != b->most_ports)
        return false;
    for (uint32_t node = 0; node < a->nodes; node++)
        for (unsigned port = 0; port < a->most_ports; port++)
            if (roundel_fabric_neighbor(a, node, port) != roundel_fabric_neighbor(b, node, port))
                return false;
    return true;
}
