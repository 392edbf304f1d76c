/* The page that plays a schedule: two views of the fabric, and the frames for gossip.js, which
 * describes their form. The frames hold only numbers; names stay in the escaped markup. */
#include "base/arithmetic.h"
#include "base/array.h"
#include "draw/scene.h"
#include "draw/sketch.h"
#include "schedule/cursor.h"

#include <string.h>

enum {
    MOST_LABELLED_NODES = 300 /* with more, numbers would be too small to read */
};

static bool is_labelled(const roundel_scene *scene)
{
    return scene->schedule->fabric->places <= MOST_LABELLED_NODES;
}

static void open_view(FILE *out, const roundel_scene *scene, const char *id)
{
    const roundel_point size = scene->layout.size;
    fprintf(out, "<svg id='%s' class='view%s' viewBox='0 0 %.0f %.0f' style='max-width:%.0fpx'>\n",
            id, is_labelled(scene) ? "" : " dense", size.x, size.y, 1.5 * size.x);
}

static void print_packet_view(FILE *out, const roundel_scene *scene)
{
    const roundel_layout *layout = &scene->layout;
    fputs("<section><h2>Follow the packet of <select id='packet' aria-label='Packet'>", out);
    for (uint32_t node = 0; node < layout->fabric->nodes; node++) {
        fputs(node == scene->packet ? "<option selected>" : "<option>", out);
        roundel_svg_text(out, roundel_fabric_node_name(layout->fabric, node).text, SIZE_MAX);
    }
    fputs("</select><small>or click a node, or press ↑ ↓</small></h2>\n", out);
    open_view(out, scene, "tree");
    roundel_sketch_ground(out, layout, true);
    for (uint32_t arc = 0; arc < 2 * layout->wire_count; arc++) {
        fputs("<g class='arc' display='none'><path d='", out);
        roundel_sketch_arrow(out, layout, arc);
        fputs("'/>", out);
        if (is_labelled(scene))
            roundel_sketch_label(out, layout, arc, "");
        fputs("</g>\n", out);
    }
    for (uint32_t node = 0; node < layout->fabric->nodes; node++) {
        roundel_sketch_node(out, layout, node, "class='node'");
        fputs("<circle class='ring' r='8.5'/><circle r='5'/>"
              "<path class='buffer' d='M-9-9h18v18h-18z'/></g>\n",
              out);
    }
    roundel_sketch_names(out, layout);
    fputs("</svg>\n<footer><svg viewBox='0 0 680 24' width='680'>", out);
    roundel_draw_tree_key((roundel_key){out, 720, {0, ROUNDEL_KEY_ROW / 2.0}}, scene, "its node");
    fputs("</svg></footer></section>\n", out);
}

static void print_fabric_view(FILE *out, const roundel_scene *scene)
{
    const roundel_layout *layout = &scene->layout;
    fputs("<section><h2>All packets: load <select id='span' aria-label='Load'>"
          "<option>in this round<option>so far</select><small id='readout'></small></h2>\n",
          out);
    open_view(out, scene, "traffic");
    roundel_sketch_ground(out, layout, false);
    for (uint32_t arc = 0; arc < 2 * layout->wire_count; arc++) {
        fprintf(out, "<path class='lane'%s d='",
                layout->wires[arc / 2].down ? " display='none'" : "");
        roundel_sketch_lane(out, layout, arc);
        fputs("'/>\n", out);
    }
    for (uint32_t node = 0; node < layout->fabric->nodes; node++) {
        roundel_sketch_node(out, layout, node, "class='router'");
        fprintf(out, "<rect x='-10' y='-10' width='20' height='20' rx='5'/>%s</g>\n",
                is_labelled(scene) ? "<text y='4'></text>" : "");
    }
    roundel_sketch_names(out, layout);
    fputs("</svg>\n<footer><i class='loads'></i><span id='load-key'></span>"
          "<i class='buffers'></i><span id='buffer-key'></span></footer></section>\n",
          out);
}

static const char *comma(size_t index)
{
    return index > 0 ? "," : "";
}

static void print_route(FILE *out, const roundel_scene *scene)
{
    const roundel_link_route *route = &scene->route;
    const roundel_outline *outline = &scene->schedule->outline;
    fputs("<script type='application/json' class='route'>{\"sends\":[[]", out);
    const roundel_transfer *transfer = route->transfers;
    for (size_t round = 1, left = route->count; left > 0; round++) {
        fputs(",[", out);
        for (size_t i = 0; left > 0 && transfer->round == round; i++, left--, transfer++) {
            const uint32_t arc = roundel_layout_arc(&scene->layout, transfer->src, transfer->port);
            fprintf(out, "%s%u", comma(i),
                    4 * arc + (transfer->part_count < outline->parts ? 2U : 0U) + transfer->adds);
        }
        fputc(']', out);
    }
    fputs("],\"waits\":[", out);
    for (size_t i = 0; i < route->wait_count; i++) {
        const roundel_wait *wait = &route->waits[i];
        if (i == 0 || memcmp(wait, wait - 1, sizeof *wait) != 0)
            fprintf(out, "%s[%u,%u,%u]", comma(i), wait->node, wait->first, wait->last);
    }
    fputs("]}</script>\n", out);
}

/* Prints every packet's route, and adds its waits to `changes`, a table by round and node. */
static roundel_status print_routes(FILE *out, roundel_scene *scene, int32_t *changes,
                                   roundel_error *error)
{
    const size_t nodes = scene->schedule->fabric->nodes;
    for (uint32_t packet = 0; packet < nodes; packet++) {
        ROUNDEL_TRY(roundel_route_follow(&scene->route, packet, error));
        print_route(out, scene);
        for (size_t i = 0; i < scene->route.wait_count; i++) {
            const roundel_wait *wait = &scene->route.waits[i];
            changes[wait->first * nodes + wait->node]++;
            changes[(wait->last + 1) * nodes + wait->node]--;
        }
    }
    return ROUNDEL_OK;
}

static void print_changes(FILE *out, const int32_t *changes, size_t count)
{
    fputs(",\n[", out);
    for (size_t i = 0, printed = 0; i < count; i++)
        if (changes[i] != 0)
            fprintf(out, "%s%zu,%d", comma(printed++), i, changes[i]);
    fputc(']', out);
}

static void load_round(const roundel_scene *scene, roundel_cursor *cursor, int32_t *load)
{
    const roundel_schedule *schedule = scene->schedule;
    const roundel_transfer *stored;
    for (size_t left = roundel_cursor_next(cursor, &stored); left > 0; left--, stored++) {
        const uint32_t first_alike = stored->src - stored->src % schedule->copies;
        for (uint32_t src = first_alike; src < first_alike + schedule->copies; src++)
            load[roundel_layout_arc(&scene->layout, src, stored->port)] += stored->part_count;
    }
}

static roundel_status print_loads(FILE *out, const roundel_scene *scene, roundel_error *error)
{
    const size_t arcs = 2 * (size_t)scene->layout.wire_count;
    int32_t *load, most = 0, most_total = 0;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(load, 3 * arcs, error));
    int32_t *change = load + arcs, *total = change + arcs;

    fputs("\"loads\":[[]", out);
    roundel_cursor cursor;
    for (roundel_cursor_start(&cursor, scene->schedule); cursor.round < scene->report.rounds;) {
        for (size_t arc = 0; arc < arcs; arc++)
            change[arc] = -load[arc];
        load_round(scene, &cursor, change);
        print_changes(out, change, arcs);
        for (size_t arc = 0; arc < arcs; arc++) {
            load[arc] += change[arc];
            total[arc] += load[arc];
            most = ROUNDEL_MAX(most, load[arc]);
            most_total = ROUNDEL_MAX(most_total, total[arc]);
        }
    }
    fprintf(out, "],\n\"mostLoad\":%d,\"mostTotal\":%d,\n", most, most_total);
    free(load);
    return ROUNDEL_OK;
}

static roundel_status print_frames(FILE *out, const roundel_scene *scene, const int32_t *changes,
                                   roundel_error *error)
{
    const roundel_layout *layout = &scene->layout;
    const uint32_t rounds = scene->report.rounds, nodes = layout->fabric->nodes;
    fputs("<script type='application/json' id='frames'>{", out);
    ROUNDEL_TRY(print_loads(out, scene, error));
    fputs("\"buffers\":[[]", out);
    for (size_t round = 1; round <= rounds; round++)
        print_changes(out, &changes[round * nodes], nodes);
    fprintf(out, "],\n\"mostBuffers\":%u,\"parts\":%u,\n\"colors\":[\"\"", scene->report.buffers,
            scene->schedule->outline.parts);
    for (uint32_t round = 1; round <= rounds; round++)
        fprintf(out, ",\"#%06x\"", roundel_svg_round_color(round, rounds));
    fputs("],\n\"senders\":[", out);
    for (uint32_t arc = 0; arc < 2 * layout->wire_count; arc++)
        fprintf(out, "%s%d", comma(arc),
                (int32_t)roundel_layout_node_at(layout, roundel_layout_head(layout, arc ^ 1)));
    fputs("]}</script>\n", out);
    return ROUNDEL_OK;
}

roundel_status roundel_draw_gossip(FILE *out, roundel_scene *scene, roundel_error *error)
{
    int32_t *changes;
    const size_t cells = ((size_t)scene->report.rounds + 2) * scene->schedule->fabric->nodes;
    ROUNDEL_TRY(ROUNDEL_ALLOCATE(changes, cells, error));

    roundel_page_begin(out, &scene->heading, scene->report.rounds);
    fputs(scene->layout.size.x > 2.2 * scene->layout.size.y ? "<main class='wide'>\n" : "<main>\n",
          out);
    print_packet_view(out, scene);
    print_fabric_view(out, scene);
    fputs("</main>\n", out);
    roundel_status status = print_routes(out, scene, changes, error);
    if (status == ROUNDEL_OK)
        status = print_frames(out, scene, changes, error);
    roundel_page_end(out, roundel_gossip_js);
    free(changes);
    return status;
}
