#include "draw/sketch.h"

#include "base/array.h"

#include <math.h>

/* A quadratic curve. Either end may be at a node, and then stops short of it. */
typedef struct {
    roundel_point from, via, to;
} curve;

typedef struct {
    curve at[2];
    int count;
} strokes;

static roundel_point toward(roundel_point from, roundel_point to)
{
    const double length = hypot(to.x - from.x, to.y - from.y) + 1e-9;
    return (roundel_point){(to.x - from.x) / length, (to.y - from.y) / length};
}

static roundel_point right_of(roundel_point direction)
{
    return (roundel_point){-direction.y, direction.x};
}

static curve curve_of(roundel_point from, roundel_point to, double bend, double start_gap,
                      double end_gap)
{
    const roundel_point middle = {(from.x + to.x) / 2, (from.y + to.y) / 2};
    const roundel_point via = roundel_point_plus(middle, 2 * bend, right_of(toward(from, to)));
    return (curve){roundel_point_plus(from, start_gap, toward(from, via)), via,
                   roundel_point_plus(to, end_gap, toward(to, via))};
}

/* An arc's one curve or two stubs, ending `gap` from its nodes. */
static strokes strokes_of(const roundel_layout *layout, uint32_t arc, double gap)
{
    const roundel_wire *wire = &layout->wires[arc / 2];
    const roundel_point from = layout->at[roundel_layout_head(layout, arc ^ 1)],
                        to = layout->at[roundel_layout_head(layout, arc)];
    const double sign = arc % 2 ? -1 : 1;
    if (wire->stub.x == 0 && wire->stub.y == 0)
        return (strokes){{curve_of(from, to, sign * wire->bend, gap, gap)}, 1};
    return (strokes){{curve_of(from, roundel_point_plus(from, sign, wire->stub), 0, gap, 0),
                      curve_of(roundel_point_plus(to, -sign, wire->stub), to, 0, 0, gap)},
                     2};
}

static void print_point(FILE *out, char command, roundel_point at)
{
    fprintf(out, "%c%g %g", command, round(10 * at.x) / 10, round(10 * at.y) / 10);
}

static void print_strokes(FILE *out, const roundel_layout *layout, uint32_t arc, double gap,
                          double aside)
{
    const strokes path = strokes_of(layout, arc, gap);
    for (int i = 0; i < path.count; i++) {
        const curve *line = &path.at[i];
        const roundel_point right = right_of(toward(line->from, line->to));
        const bool bent = layout->wires[arc / 2].bend != 0;
        print_point(out, 'M', roundel_point_plus(line->from, aside, right));
        if (bent)
            print_point(out, 'Q', roundel_point_plus(line->via, aside, right));
        print_point(out, bent ? ' ' : 'L', roundel_point_plus(line->to, aside, right));
    }
}

void roundel_sketch_arrow(FILE *out, const roundel_layout *layout, uint32_t arc)
{
    static const double gap = 11, length = 5, half_width = 3.8;
    print_strokes(out, layout, arc, gap, 0);
    const strokes path = strokes_of(layout, arc, gap);
    for (int i = 0; i < path.count; i++) {
        const roundel_point tip = path.at[i].to, ahead = toward(path.at[i].via, tip);
        const roundel_point base = roundel_point_plus(tip, -length, ahead);
        print_point(out, 'M', roundel_point_plus(base, half_width, right_of(ahead)));
        print_point(out, 'L', tip);
        print_point(out, 'L', roundel_point_plus(base, -half_width, right_of(ahead)));
    }
}

void roundel_sketch_lane(FILE *out, const roundel_layout *layout, uint32_t arc)
{
    print_strokes(out, layout, arc, 14, 3.5);
}

static roundel_point middle_of(const curve *line)
{
    return (roundel_point){(line->from.x + 2 * line->via.x + line->to.x) / 4,
                           (line->from.y + 2 * line->via.y + line->to.y) / 4};
}

/* A label stands above or to the right of a whole arc, and past the free end of a stub. */
void roundel_sketch_label(FILE *out, const roundel_layout *layout, uint32_t arc, const char *text)
{
    const strokes path = strokes_of(layout, arc, 0);
    for (int i = 0; i < path.count; i++) {
        const curve *line = &path.at[i];
        const roundel_point ahead = toward(line->from, line->to), right = right_of(ahead);
        const roundel_point at =
            path.count == 1
                ? roundel_point_plus(middle_of(line), right.x > right.y ? 10.5 : -10.5, right)
                : roundel_point_plus(i == 0 ? line->to : line->from, i == 0 ? 11 : -11, ahead);
        fprintf(out, "<text x='%.0f' y='%.0f'>%s</text>", at.x, at.y + 3.5, text);
    }
}

static void print_cross(FILE *out, roundel_point at, double size)
{
    fprintf(out, "<path class='down' d='M%.1f %.1fl%g %gm0 %gl%g %g'/>\n", at.x - size / 2,
            at.y - size / 2, size, size, -size, -size, size);
}

static void print_wires(FILE *out, const roundel_layout *layout, bool down)
{
    fprintf(out, "<path class='wire%s' d='", down ? " cut" : "");
    for (uint32_t i = 0; i < layout->wire_count; i++)
        if (layout->wires[i].down == down)
            print_strokes(out, layout, 2 * i, 0, 0);
    fputs("'/>\n", out);
}

static void print_failures(FILE *out, const roundel_layout *layout)
{
    print_wires(out, layout, true);
    for (uint32_t i = 0; i < layout->wire_count; i++) {
        const roundel_wire *wire = &layout->wires[i];
        if (!wire->down || roundel_layout_node_at(layout, wire->ends[0]) == ROUNDEL_NO_NODE ||
            roundel_layout_node_at(layout, wire->ends[1]) == ROUNDEL_NO_NODE)
            continue;
        const strokes path = strokes_of(layout, 2 * i, 8);
        for (int k = 0; k < path.count; k++)
            print_cross(out, middle_of(&path.at[k]), 7);
    }
    for (uint32_t place = 0; place < layout->fabric->places; place++)
        if (roundel_layout_node_at(layout, place) == ROUNDEL_NO_NODE)
            print_cross(out, layout->at[place], 12);
}

/* A panel behind the layer. Links that wrap around cross its edge. */
static void print_layer(FILE *out, const roundel_layout *layout, uint32_t layer)
{
    const roundel_fabric *fabric = layout->fabric;
    const uint32_t each = fabric->places / layout->layers;
    const roundel_point first = layout->at[layer * each], last = layout->at[(layer + 1) * each - 1];
    const double edge = 0.42 * layout->pitch;
    fprintf(out, "<rect class='layer' x='%.0f' y='%.0f' width='%.0f' height='%.0f' rx='10'/>\n",
            first.x - edge, first.y - edge, last.x - first.x + 2 * edge,
            last.y - first.y + 2 * edge);
    if (layout->layers == 1)
        return;
    fprintf(out, "<text class='caption' x='%.0f' y='%.0f'>layer", first.x - edge,
            first.y - layout->pitch - 6);
    for (int axis = 0; axis < layout->downward; axis++)
        fprintf(out, "%s %u", axis > 0 ? "," : "",
                roundel_axis_coordinate(&fabric->axes[axis], layer * each));
    fputs("</text>\n", out);
}

void roundel_sketch_ground(FILE *out, const roundel_layout *layout, bool wires)
{
    for (uint32_t layer = 0; layout->across >= 0 && layer < layout->layers; layer++)
        print_layer(out, layout, layer);
    if (wires)
        print_wires(out, layout, false);
    if (layout->fabric->down)
        print_failures(out, layout);
}

/* Of eight directions from a graph's node, the one that its links leave most free. */
static roundel_point free_side(const roundel_layout *layout, uint32_t place)
{
    static const roundel_point sides[] = {{0, 1},     {0, -1},     {1, 0},      {-1, 0},
                                          {0.7, 0.7}, {-0.7, 0.7}, {0.7, -0.7}, {-0.7, -0.7}};
    roundel_point best = sides[0];
    double least = INFINITY;
    for (size_t k = 0; k < ROUNDEL_LENGTH(sides); k++) {
        double crowding = 0.2; /* any side that is this free will do */
        for (uint32_t i = layout->first_port[place]; i < layout->first_port[place + 1]; i++) {
            const roundel_point far = layout->at[roundel_layout_head(layout, layout->arcs[i])];
            const roundel_point link = toward(layout->at[place], far);
            crowding = fmax(crowding, link.x * sides[k].x + link.y * sides[k].y);
        }
        if (crowding < least) {
            least = crowding;
            best = sides[k];
        }
    }
    return best;
}

void roundel_sketch_names(FILE *out, const roundel_layout *layout)
{
    const roundel_fabric *fabric = layout->fabric;
    for (uint32_t place = 0; fabric->names && place < fabric->places; place++) {
        const roundel_point side = free_side(layout, place);
        const roundel_point at = roundel_point_plus(layout->at[place], 15, side);
        fprintf(out, "<text class='name' x='%.0f' y='%.0f' text-anchor='%s'>", at.x,
                at.y + 4 + 5 * side.y,
                side.x > 0   ? "start"
                : side.x < 0 ? "end"
                             : "middle");
        roundel_svg_text(out, fabric->names[place].text, ROUNDEL_NAME_SHOWN);
        fputs("</text>\n", out);
    }
}

void roundel_sketch_node(FILE *out, const roundel_layout *layout, uint32_t node,
                         const char *attributes)
{
    const roundel_point at = roundel_layout_node(layout, node);
    fprintf(out, "<g %s transform='translate(%g %g)'><title>", attributes, round(10 * at.x) / 10,
            round(10 * at.y) / 10);
    roundel_svg_text(out, roundel_fabric_node_name(layout->fabric, node).text, SIZE_MAX);
    fputs("</title>", out);
}
