#include "draw/layout.h"

#include "base/array.h"

#include <math.h>

static const double flat_pitch = 52, layered_pitch = 68;

/* Axes of size 1 take no room. */
static void choose_axes(roundel_layout *layout)
{
    const roundel_fabric *fabric = layout->fabric;
    layout->across = layout->downward = -1;
    layout->layers = 1;
    for (int axis = (int)fabric->axis_count - 1; axis >= 0; axis--) {
        if (fabric->axes[axis].size == 1)
            continue;
        if (layout->across < 0)
            layout->across = axis;
        else if (layout->downward < 0)
            layout->downward = axis;
        else
            layout->layers *= fabric->axes[axis].size;
    }
    layout->pitch = layout->layers > 1 || fabric->names ? layered_pitch : flat_pitch;
}

static bool is_ring(const roundel_layout *layout)
{
    return layout->across >= 0 && layout->downward < 0 && layout->fabric->places > 2 &&
           layout->fabric->axes[layout->across].wraps;
}

static void place_ring(roundel_layout *layout)
{
    const uint32_t places = layout->fabric->places;
    const double radius = fmax(1.5 * layout->pitch, layout->pitch * places / (2 * M_PI));
    const double middle = radius + layout->pitch / 2;
    for (uint32_t place = 0; place < places; place++) {
        const double angle = 2 * M_PI * place / places;
        layout->at[place] =
            (roundel_point){middle + radius * sin(angle), middle - radius * cos(angle)};
    }
    layout->size = (roundel_point){2 * middle, 2 * middle};
    layout->across = -1;
}

static uint32_t size_along(const roundel_layout *layout, int axis)
{
    return axis < 0 ? 1 : layout->fabric->axes[axis].size;
}

/* The centre of the top left node of a layer. */
static roundel_point corner_of(const roundel_layout *layout, uint32_t layer)
{
    const uint32_t row = layer / layout->layers_a_row, column = layer % layout->layers_a_row;
    const double caption = layout->layers > 1 ? 0.35 * layout->pitch : 0;
    return (roundel_point){layout->pitch + column * layout->layer_size.x,
                           layout->pitch + caption + row * layout->layer_size.y};
}

/* Of the ways to put the layers in rows, the one that is largest on a wide screen. */
static uint32_t layers_a_row(uint32_t layers, roundel_point each)
{
    uint32_t best = 1;
    double least = INFINITY;
    for (uint32_t columns = 1; columns <= layers; columns++) {
        const double extent = fmax(columns * each.x, 1.6 * ceil((double)layers / columns) * each.y);
        if (extent < least) {
            least = extent;
            best = columns;
        }
    }
    return best;
}

static void place_grid(roundel_layout *layout)
{
    const double pitch = layout->pitch;
    const uint32_t columns = size_along(layout, layout->across);
    const uint32_t rows = size_along(layout, layout->downward);
    layout->layer_size =
        (roundel_point){(columns + 1) * pitch, (rows + (layout->layers > 1 ? 1.35 : 1)) * pitch};
    layout->layers_a_row = layers_a_row(layout->layers, layout->layer_size);
    layout->size =
        (roundel_point){layout->layers_a_row * layout->layer_size.x,
                        ceil((double)layout->layers / layout->layers_a_row) * layout->layer_size.y};
    for (uint32_t place = 0; place < layout->fabric->places; place++) {
        const uint32_t row = place / columns % rows;
        layout->at[place] = roundel_point_plus(corner_of(layout, place / columns / rows), pitch,
                                               (roundel_point){place % columns, row});
    }
}

/* The axes between layers fan out over the diagonals. */
static roundel_point stub_of(const roundel_layout *layout, int axis, bool wraps_here)
{
    if (layout->across < 0)
        return (roundel_point){0, 0};
    if (axis == layout->across || axis == layout->downward) {
        const double length = wraps_here ? 0.66 * layout->pitch : 0;
        return axis == layout->across ? (roundel_point){length, 0} : (roundel_point){0, length};
    }
    static const double degrees[] = {-45, 45, -22, 68, -68, 22, -34, 56, -56, 34};
    const double angle = degrees[layout->downward - 1 - axis] * M_PI / 180;
    return (roundel_point){0.4 * layout->pitch * cos(angle), 0.4 * layout->pitch * sin(angle)};
}

static void add_wire(roundel_layout *layout, roundel_wire wire, unsigned near_port,
                     unsigned far_port)
{
    const uint32_t near = roundel_layout_node_at(layout, wire.ends[0]);
    wire.down = near == ROUNDEL_NO_NODE ||
                roundel_fabric_neighbor(layout->fabric, near, near_port) == ROUNDEL_NO_NODE;
    layout->arcs[layout->first_port[wire.ends[0]] + near_port] = 2 * layout->wire_count;
    layout->arcs[layout->first_port[wire.ends[1]] + far_port] = 2 * layout->wire_count + 1;
    layout->wires[layout->wire_count++] = wire;
}

static void wire_grid(roundel_layout *layout)
{
    roundel_fabric whole = *layout->fabric;
    whole.links = NULL;
    for (uint32_t place = 0; place < whole.places; place++)
        layout->first_port[place] = place * 2 * whole.axis_count;
    for (uint32_t place = 0; place < whole.places; place++) {
        for (unsigned axis = 0; axis < whole.axis_count; axis++) {
            const uint32_t far = roundel_fabric_link(&whole, place, 2 * axis).node;
            if (far == ROUNDEL_NO_NODE)
                continue;
            const roundel_wire wire = {{place, far},
                                       .stub = stub_of(layout, (int)axis, far < place)};
            add_wire(layout, wire, 2 * axis, 2 * axis + 1);
        }
    }
}

/* Parallel links bend to alternate sides, each pair further out. */
static double bend_of(const roundel_layout *layout, uint32_t near, unsigned port, uint32_t far)
{
    unsigned earlier = 0;
    for (unsigned i = 0; i < port; i++) {
        const uint32_t arc = layout->arcs[layout->first_port[near] + i];
        earlier += roundel_layout_head(layout, arc) == far;
    }
    return (earlier % 2 ? 14.0 : -14.0) * ceil(earlier / 2.0);
}

static roundel_status wire_graph(roundel_layout *layout, roundel_error *error)
{
    const roundel_fabric *fabric = layout->fabric;
    for (size_t i = 0; i < 2 * fabric->row_count; i++)
        layout->first_port[fabric->rows[i / 2][i % 2] + 1]++;
    for (uint32_t place = 0; place < fabric->places; place++)
        layout->first_port[place + 1] += layout->first_port[place];

    unsigned *used;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(used, fabric->places, error));
    for (size_t i = 0; i < fabric->row_count; i++) {
        const uint32_t a = fabric->rows[i][0], b = fabric->rows[i][1];
        add_wire(layout, (roundel_wire){{a, b}, .bend = bend_of(layout, a, used[a], b)}, used[a],
                 used[b]);
        used[a]++;
        used[b]++;
    }
    free(used);
    return roundel_layout_graph(layout, error);
}

roundel_status roundel_layout_create(const roundel_fabric *fabric, roundel_layout *layout,
                                     roundel_error *error)
{
    *layout = (roundel_layout){.fabric = fabric};
    const size_t most_wires = fabric->row_count + (size_t)fabric->places * fabric->axis_count;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(layout->at, fabric->places, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(layout->first_port, fabric->places + 1U, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(layout->wires, most_wires, error));
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(layout->arcs, 2 * most_wires, error));
    choose_axes(layout);
    if (fabric->shape == ROUNDEL_GRAPH)
        return wire_graph(layout, error);
    if (is_ring(layout))
        place_ring(layout);
    else
        place_grid(layout);
    wire_grid(layout);
    return ROUNDEL_OK;
}

void roundel_layout_free(roundel_layout *layout)
{
    free(layout->at);
    free(layout->first_port);
    free(layout->wires);
    free(layout->arcs);
}

uint32_t roundel_layout_middle(const roundel_layout *layout)
{
    const roundel_fabric *fabric = layout->fabric;
    uint32_t place = 0, best = 0;
    for (unsigned axis = 0; axis < fabric->axis_count; axis++)
        place += (fabric->axes[axis].size - 1) / 2 * fabric->axes[axis].stride;
    const roundel_point middle = fabric->shape == ROUNDEL_GRAPH
                                     ? (roundel_point){layout->size.x / 2, layout->size.y / 2}
                                     : layout->at[place];
    double least = INFINITY;
    for (uint32_t node = 0; node < fabric->nodes; node++) {
        const roundel_point off = roundel_point_plus(roundel_layout_node(layout, node), -1, middle);
        if (hypot(off.x, off.y) < least) {
            least = hypot(off.x, off.y);
            best = node;
        }
    }
    return best;
}
