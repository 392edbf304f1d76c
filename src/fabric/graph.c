#include "fabric/graph.h"

#include "base/array.h"
#include "base/number.h"
#include "base/table.h"
#include "fabric/fabric.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

static roundel_status add_end(roundel_graph *graph, const char *name, roundel_error *error)
{
    if (*name == '\0')
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "a link needs two nodes, a and b");
    if (strlen(name) >= ROUNDEL_NAME_SIZE)
        return roundel_fail(error, ROUNDEL_TOO_LARGE,
                            "the name '%.40s...' passes the limit of %d bytes", name,
                            ROUNDEL_NAME_SIZE - 1);
    for (const char *c = name; *c; c++)
        if ((unsigned char)*c < ' ')
            return roundel_fail(error, ROUNDEL_BAD_INPUT, "the name '%s' has a control character",
                                name);
    ROUNDEL_TRY(ROUNDEL_RESERVE(graph->ends, graph->capacity, graph->end_count + 1, error));
    char *copy; /* with room for any number in plain digits */
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(copy, strlen(name) + sizeof "18446744073709551615", error));
    graph->ends[graph->end_count++] = memcpy(copy, name, strlen(name) + 1);
    return ROUNDEL_OK;
}

roundel_status roundel_graph_add(roundel_graph *graph, const char *a, const char *b,
                                 roundel_error *error)
{
    if (graph->end_count == 2 * (size_t)ROUNDEL_MOST_GRAPH_LINKS)
        return roundel_fail(error, ROUNDEL_TOO_LARGE, "more than the limit of %d links",
                            ROUNDEL_MOST_GRAPH_LINKS);
    ROUNDEL_TRY(add_end(graph, a, error));
    ROUNDEL_TRY(add_end(graph, b, error));
    if (strcmp(a, b) == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "node '%s' is linked to itself", a);
    return ROUNDEL_OK;
}

void roundel_graph_free(roundel_graph *graph)
{
    for (size_t i = 0; i < graph->end_count; i++)
        free(graph->ends[i]);
    free(graph->ends);
}

/* Such as 1,003 or 1.003E+03, which a spreadsheet may have made of 1003. */
static bool is_garbled_number(const char *name)
{
    const size_t whole = strspn(name, "0123456789");
    if (whole == 0 || (name[whole] != '.' && name[whole] != ','))
        return false;
    const size_t decimals = strspn(name + whole + 1, "0123456789");
    const char *rest = name + whole + 1 + decimals;
    return *rest ? strncasecmp(rest, "e+", 2) == 0 : decimals == 3;
}

/* Where all nodes are numbers, 7, 07 and 7.0 are one node. */
static roundel_status spell_numbers_alike(roundel_graph *graph, roundel_error *error)
{
    uint64_t number;
    for (size_t i = 0; i < graph->end_count; i++)
        if (roundel_number_parse(graph->ends[i], "", 0, UINT64_MAX, &number, NULL) != ROUNDEL_OK &&
            !is_garbled_number(graph->ends[i]))
            return ROUNDEL_OK;
    for (size_t i = 0; i < graph->end_count; i++) {
        ROUNDEL_TRY(roundel_number_parse(graph->ends[i], "node", 0, UINT64_MAX, &number, error));
        sprintf(graph->ends[i], "%" PRIu64, number);
    }
    return ROUNDEL_OK;
}

static int compare_ends(const void *a, const void *b)
{
    return roundel_name_compare(*(char *const *)a, *(char *const *)b);
}

static roundel_status name_nodes(roundel_fabric *fabric, char **sorted, size_t count,
                                 roundel_error *error)
{
    size_t capacity = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && strcmp(sorted[i - 1], sorted[i]) == 0)
            continue;
        if (i > 0 && roundel_name_compare(sorted[i - 1], sorted[i]) == 0)
            return roundel_fail(error, ROUNDEL_BAD_INPUT,
                                "'%s' and '%s' differ only in letter case: spell one node one way",
                                sorted[i - 1], sorted[i]);
        if (fabric->places == ROUNDEL_MOST_GRAPH_NODES)
            return roundel_fail(error, ROUNDEL_TOO_LARGE, "more than the limit of %d nodes",
                                ROUNDEL_MOST_GRAPH_NODES);
        ROUNDEL_TRY(ROUNDEL_RESERVE(fabric->names, capacity, fabric->places + 1U, error));
        snprintf(fabric->names[fabric->places++].text, ROUNDEL_NAME_SIZE, "%s", sorted[i]);
    }
    fabric->nodes = fabric->places;
    return ROUNDEL_OK;
}

static roundel_status number_nodes(const roundel_graph *graph, roundel_fabric *fabric,
                                   roundel_error *error)
{
    char **sorted;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(sorted, graph->end_count, error));
    memcpy(sorted, graph->ends, graph->end_count * sizeof *sorted);
    qsort(sorted, graph->end_count, sizeof *sorted, compare_ends);
    const roundel_status status = name_nodes(fabric, sorted, graph->end_count, error);
    free(sorted);
    ROUNDEL_TRY(status);

    fabric->row_count = graph->end_count / 2;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(fabric->rows, fabric->row_count, error));
    for (size_t i = 0; i < graph->end_count; i++)
        fabric->rows[i / 2][i % 2] = roundel_fabric_find_place(fabric, graph->ends[i]);
    return ROUNDEL_OK;
}

static roundel_status count_ports(roundel_fabric *fabric, roundel_error *error)
{
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(fabric->first_link, fabric->nodes + 1U, error));
    for (size_t i = 0; i < 2 * fabric->row_count; i++) {
        const uint32_t node = fabric->rows[i / 2][i % 2];
        if (++fabric->first_link[node + 1] > ROUNDEL_MOST_PORTS)
            return roundel_fail(error, ROUNDEL_TOO_LARGE,
                                "node '%s' has more than the limit of %d links",
                                fabric->names[node].text, ROUNDEL_MOST_PORTS);
    }
    for (uint32_t node = 0; node < fabric->nodes; node++)
        fabric->first_link[node + 1] += fabric->first_link[node];
    return ROUNDEL_OK;
}

/* `used` counts each node's ports so far, and `leads` says of each link end if it was in column a.
 * A list of one-way arcs would pass for twice the links, so a row and its reverse are refused. */
static roundel_status join(roundel_fabric *fabric, uint32_t a, uint32_t b, uint32_t *used,
                           bool *leads, roundel_error *error)
{
    const uint32_t first = fabric->first_link[a];
    if (a == b)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "node '%s' is linked to itself",
                            fabric->names[a].text);
    for (uint32_t port = 0; port < used[a]; port++)
        if (fabric->links[first + port].node == b && !leads[first + port])
            return roundel_fail(error, ROUNDEL_BAD_INPUT,
                                "the link '%s' to '%s' is also listed in reverse; a row is both "
                                "ways, and parallel links repeat a row as it is",
                                fabric->names[a].text, fabric->names[b].text);
    leads[first + used[a]] = true;
    fabric->links[first + used[a]] = (roundel_link){b, used[b]};
    fabric->links[fabric->first_link[b] + used[b]++] = (roundel_link){a, used[a]++};
    return ROUNDEL_OK;
}

static roundel_status link_nodes(roundel_fabric *fabric, roundel_error *error)
{
    ROUNDEL_TRY(count_ports(fabric, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(fabric->links, 2 * fabric->row_count, error));
    uint32_t *used = roundel_array_create(fabric->nodes, sizeof *used);
    bool *leads = roundel_array_create(2 * fabric->row_count, sizeof *leads);
    roundel_status status = used && leads ? ROUNDEL_OK : roundel_fail_memory(error);
    for (size_t i = 0; status == ROUNDEL_OK && i < fabric->row_count; i++)
        status = join(fabric, fabric->rows[i][0], fabric->rows[i][1], used, leads, error);
    free(used);
    free(leads);
    return status;
}

roundel_status roundel_graph_finish(roundel_graph *graph, const char *down, roundel_fabric **fabric,
                                    roundel_error *error)
{
    if (graph->end_count == 0)
        return roundel_fail(error, ROUNDEL_BAD_INPUT, "the graph has no links");
    ROUNDEL_TRY(spell_numbers_alike(graph, error));
    roundel_fabric *draft;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(draft, 1, error));
    *draft = (roundel_fabric){.shape = ROUNDEL_GRAPH, .name = "graph", .period = 1};
    roundel_status status = number_nodes(graph, draft, error);
    if (status == ROUNDEL_OK)
        status = link_nodes(draft, error);
    if (status == ROUNDEL_OK)
        return roundel_fabric_finish(draft, down, fabric, error);
    roundel_fabric_free(draft);
    return status;
}

static roundel_status take_link(void *graph, const roundel_row *row, roundel_error *error)
{
    return roundel_graph_add(graph, row->cells[0], row->cells[1], error);
}

roundel_status roundel_graph_read(const char *path, const char *down, roundel_fabric **fabric,
                                  roundel_error *error)
{
    roundel_graph graph = {0};
    const roundel_table table = {.columns = {"a", "b"},
                                 .required = 2,
                                 .names_are_data = true,
                                 .take = take_link,
                                 .context = &graph};
    roundel_status status = roundel_table_read(&table, path, error);
    if (status == ROUNDEL_OK) {
        status = roundel_graph_finish(&graph, down, fabric, error);
        if (status != ROUNDEL_OK)
            roundel_error_locate(error, "%s", path);
    }
    roundel_graph_free(&graph);
    return status;
}
