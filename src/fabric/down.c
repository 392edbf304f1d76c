/* Taking failed links and nodes out of a fabric. */
#include "base/array.h"
#include "base/number.h"
#include "fabric/fabric.h"

#include <string.h>

static roundel_status list_grid_links(roundel_fabric *grid, roundel_error *error)
{
    if (grid->nodes > ROUNDEL_MOST_GRAPH_NODES)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "%s passes the limit of %d nodes for a fabric with anything down",
                            grid->name, ROUNDEL_MOST_GRAPH_NODES);
    const unsigned ports = 2 * grid->axis_count;
    roundel_link *links;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(grid->first_link, grid->nodes + 1U, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(links, (size_t)grid->nodes * ports, error));
    for (uint32_t node = 0; node < grid->nodes; node++) {
        grid->first_link[node + 1] = (node + 1) * ports;
        for (unsigned port = 0; port < ports; port++)
            links[node * ports + port] = roundel_fabric_link(grid, node, port);
    }
    grid->links = links;
    grid->period = 1;
    return ROUNDEL_OK;
}

static void cut(roundel_fabric *fabric, uint32_t node, unsigned port)
{
    roundel_link *near = &fabric->links[fabric->first_link[node] + port];
    fabric->links[fabric->first_link[near->node] + near->port].node = ROUNDEL_NO_NODE;
    near->node = ROUNDEL_NO_NODE;
}

static char *trimmed(char *text)
{
    text += strspn(text, " \t\r\n");
    for (char *end = strchr(text, '\0'); end > text && strchr(" \t\r\n", end[-1]);)
        *--end = '\0';
    return text;
}

/* The port of `node` that `far` names: as a number after a colon, or else as the node behind it. */
static unsigned find_port(const roundel_fabric *fabric, uint32_t node, char mark, const char *far)
{
    uint32_t port = ROUNDEL_MOST_PORTS;
    if (mark == ':') {
        roundel_number_parse32(far, "port", 0, ROUNDEL_MOST_PORTS, &port, NULL);
        return port;
    }
    const uint32_t other = roundel_fabric_find_place(fabric, far);
    for (port = 0; other != ROUNDEL_NO_NODE && port < roundel_fabric_ports(fabric, node); port++)
        if (roundel_fabric_neighbor(fabric, node, port) == other)
            return port;
    return ROUNDEL_MOST_PORTS;
}

/* Names may hold dashes and colons themselves, so each one is tried as the mark. */
static roundel_status cut_named_link(roundel_fabric *fabric, const char *item, roundel_error *error)
{
    unsigned readings = 0;
    roundel_link near = {0};
    char copy[2 * ROUNDEL_NAME_SIZE + 8];
    for (size_t at = 0; item[at] && strlen(item) < sizeof copy; at++) {
        if (item[at] != '-' && item[at] != ':')
            continue;
        memcpy(copy, item, strlen(item) + 1);
        copy[at] = '\0';
        const uint32_t node = roundel_fabric_find_place(fabric, trimmed(copy));
        const unsigned port = find_port(fabric, node, item[at], trimmed(copy + at + 1));
        if (roundel_fabric_neighbor(fabric, node, port) != ROUNDEL_NO_NODE) {
            near = (roundel_link){node, port};
            readings++;
        }
    }
    if (readings > 1)
        return roundel_fail(error, ROUNDEL_BAD_INPUT,
                            "down '%.80s' could be more than one link; name it as NODE:PORT", item);
    if (readings == 0)
        return roundel_fail(
            error, ROUNDEL_BAD_INPUT,
            "down '%.80s' is no node (5) and no remaining link (5-6, or 5:PORT) of %s", item,
            fabric->name);
    cut(fabric, near.node, near.port);
    return ROUNDEL_OK;
}

/* Cuts the listed links, and marks the listed nodes in `node_at`. */
static roundel_status read_list(roundel_fabric *fabric, char *list, roundel_error *error)
{
    for (char *item; (item = strsep(&list, ",\n")) != NULL;) {
        item = trimmed(item);
        const uint32_t place = roundel_fabric_find_place(fabric, item);
        if (place != ROUNDEL_NO_NODE)
            fabric->node_at[place] = ROUNDEL_NO_NODE;
        else if (*item)
            ROUNDEL_TRY(cut_named_link(fabric, item, error));
    }
    return ROUNDEL_OK;
}

static void close_ranks(roundel_fabric *fabric)
{
    fabric->nodes = 0;
    for (uint32_t place = 0; place < fabric->places; place++)
        if (fabric->node_at[place] != ROUNDEL_NO_NODE) {
            fabric->node_at[place] = fabric->nodes;
            fabric->place_of[fabric->nodes++] = place;
        }
    uint32_t kept = 0;
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        const uint32_t place = fabric->place_of[node];
        const uint32_t first = fabric->first_link[place], end = fabric->first_link[place + 1];
        fabric->first_link[node] = kept;
        for (uint32_t i = first; i < end; i++) {
            roundel_link link = fabric->links[i];
            if (link.node != ROUNDEL_NO_NODE)
                link.node = fabric->node_at[link.node];
            fabric->links[kept++] = link;
        }
    }
    fabric->first_link[fabric->nodes] = kept;
}

roundel_status roundel_fabric_take_down(roundel_fabric *fabric, const char *down,
                                        roundel_error *error)
{
    if (!fabric->links)
        ROUNDEL_TRY(list_grid_links(fabric, error));
    const size_t size = strlen(down) + 1;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(fabric->node_at, fabric->places, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(fabric->place_of, fabric->places, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(fabric->down, size, error));
    ROUNDEL_TRY(read_list(fabric, memcpy(fabric->down, down, size), error));
    memcpy(fabric->down, down, size); /* reading cut it up */
    close_ranks(fabric);
    return fabric->nodes > 0 ? ROUNDEL_OK
                             : roundel_fail(error, ROUNDEL_BAD_INPUT, "every node is down");
}
